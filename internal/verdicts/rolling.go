package verdicts

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/calib/calib/internal/atomicfile"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/timestamp"
	"github.com/calib/calib/queries"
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
func (l Ledger) WriteRolling(ctx context.Context, db *store.DB) error {
	if l.Rolling == "" {
		return nil
	}
	scores, err := l.Scores(ctx, db)
	if err != nil {
		return err
	}
	return atomicfile.Write(l.Rolling, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(scores)
	})
}

const (
	staleAfter  = 7 * timestamp.Day
	silentAfter = 30 * timestamp.Day
)

// Advisory is a warning for whoever is about to rely on a skill. With no skill, it asks for a new run.
type Advisory struct{ Skill, Text string }

// Advisories reads the ledger's files and nothing else; db only lends its rules. Missing or
// corrupt files give no advisory, since a gate must never fail over one.
func (l Ledger) Advisories(ctx context.Context, db *store.DB, now time.Time) ([]Advisory, error) {
	info, err := os.Stat(l.Log)
	if err != nil {
		return nil, nil //nolint:nilerr // never reconciled
	}
	var advisories []Advisory
	age, aside := now.Sub(info.ModTime()), ""
	days := age.Round(timestamp.Day) / timestamp.Day
	if age > staleAfter {
		aside = fmt.Sprintf(" (scores are %d days old)", days)
		advisories = append(advisories, Advisory{Text: fmt.Sprintf(
			"The ledger was last reconciled %d days ago; run `calib ingest && calib score`.", days)})
	}
	rolling, _ := jsonl.ReadFile(l.Rolling)
	if _, err := jsonl.ParseObject(rolling); err != nil || age > silentAfter {
		return advisories, nil //nolint:nilerr // nothing to go on
	}
	type poor struct {
		Skill string
		N     int64
		Brier float64
	}
	err = store.Each(ctx, db, func(p poor) error {
		advisories = append(advisories, Advisory{p.Skill, fmt.Sprintf(
			"%s is poorly calibrated: Brier score %.2f over n=%d verdicts; treat its confidence with caution%s.", p.Skill, p.Brier, p.N, aside)})
		return nil
	}, queries.SQL("skills_miscalibrated"), sql.Named("rolling", rolling))
	return advisories, err
}
