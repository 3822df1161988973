package verdicts

import (
	"cmp"
	"context"
	"encoding/json"
	"io"

	"github.com/calib/calib/internal/atomicfile"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

// Score is one skill's Brier score in one ledger.
type Score struct {
	Name  string  `json:"-"`
	Brier float64 `json:"brier"`
	AsOf  string  `json:"last_updated"`
	N     int64   `json:"n"`
}

// Scores returns the scorecard of this ledger alone, by skill.
func (l Ledger) Scores(ctx context.Context, db *store.DB) (map[string]Score, error) {
	scores := map[string]Score{}
	return scores, db.With(ctx, store.Settings{"only_ledger_id": l.ID}, func() error {
		return store.Each(ctx, db, func(score Score) error {
			scores[score.Name] = score
			return nil
		}, "SELECT * FROM scorecard")
	})
}

// WriteRolling replaces brier-rolling.json, if the ledger has a place for it.
func (l Ledger) WriteRolling(ctx context.Context, env ingest.Env) error {
	if l.Rolling == "" {
		return nil
	}
	scores, err := l.Scores(ctx, env.DB)
	if err = cmp.Or(err, env.MayWrite(ctx, l.Rolling, RollingFile)); err != nil {
		return err
	}
	return atomicfile.Write(l.Rolling, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(scores)
	})
}
