package scoring

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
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
func Attribute(ctx context.Context, env ingest.Env, rule Rule, record subject.Record, word verdicts.Attribution) (before, after Standing, err error) {
	ledger, err := verdicts.LedgerOf(ctx, env.DB, record)
	if err != nil {
		return before, after, err
	}
	if before, err = rehearse(ctx, env, rule, record); err == nil {
		word.Hash = record.ID
		err = ledger.Attribute(ctx, env, word)
	}
	if err == nil {
		after, err = rehearse(ctx, env, rule, record)
	}
	return before, after, err
}

func rehearse(ctx context.Context, env ingest.Env, rule Rule, record subject.Record) (standing Standing, err error) {
	err = Job{Rule: rule}.Run(ctx, env, func([]Outcome) error {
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
