package scoring

import (
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/verdicts"
	"github.com/calib/calib/queries"
)

// Standing is how a verdict and its skill would stand after a run of `score`.
type Standing struct {
	Conclusion string
	Brier      *float64
	N          int64
}

func (s Standing) String() string {
	if s.Brier == nil {
		return render.Unmeasured
	}
	return fmt.Sprintf("%s (n=%d)", render.Round(*s.Brier), s.N)
}

// Attribute appends a person's word on a verdict to its ledger, and measures the effect.
func Attribute(ctx context.Context, env ingest.Env, id string, word verdicts.Attribution) (record Record, before, after Standing, err error) {
	if record, err = Find(ctx, env.DB, id); err != nil {
		return record, before, after, err
	}
	ledgers, err := verdicts.Ledgers(ctx, env.DB)
	if err != nil {
		return record, before, after, err
	}
	at := slices.IndexFunc(ledgers, func(ledger verdicts.Ledger) bool { return ledger.ID == ingest.Value(record.LedgerID) })
	if at < 0 {
		return record, before, after, fmt.Errorf("%s is a take; grade it with `calib takes resolve`", record.ID)
	}
	if before, err = rehearse(ctx, env, record); err == nil {
		word.Hash = record.ID
		err = ledgers[at].Attribute(ctx, env, word)
	}
	if err == nil {
		after, err = rehearse(ctx, env, record)
	}
	return record, before, after, err
}

func rehearse(ctx context.Context, env ingest.Env, record Record) (standing Standing, err error) {
	err = Job{}.Run(ctx, env, func([]Outcome) error {
		story, err := store.One[struct{ Conclusion string }](ctx, env.DB, queries.SQL("verdict_explanation"), sql.Named("key", record.Key))
		if err != nil {
			return err
		}
		standing, err = store.One[Standing](ctx, env.DB,
			"SELECT '' AS conclusion, brier, n FROM scorecard WHERE source = 'verdicts' AND name = ?", record.Forecaster)
		standing.Conclusion = story.Conclusion
		return err
	})
	return standing, err
}
