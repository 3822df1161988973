package cli

import (
	"context"
	"slices"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/check"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// backtest replays the clone that the user is in, unless --repo names others or there is none.
func (c *checkCmd) backtest(ctx context.Context, a *app) error {
	if _, isInRepo := catalog.WorkTree(); !isInRepo || c.Repo != nil {
		return readHistories(ctx, a, c.policy(), func(db *store.DB, coverage history.Coverage) error { return c.replay(ctx, a, db, coverage) })
	}
	here, err := a.findHere(ctx)
	if err != nil {
		return err
	}
	return here.read(ctx, a, c.policy(), func(db *store.DB, repo history.RepoCoverage) error {
		return c.replay(ctx, a, db, history.Coverage{repo})
	})
}

func (c *checkCmd) replay(ctx context.Context, a *app, db *store.DB, coverage history.Coverage) error {
	row, backtest, err := check.Replay(ctx, db)
	if err != nil {
		return err
	}
	cautions := []string{backtest.BesideSize(), check.Limits}
	if c.Level != nil && backtest.Passed == 0 {
		cautions[0], err = levelsOnRecord(ctx, db)
	}
	var classes render.Grid
	if err == nil && a.Format.IsForPeople() && len(coverage) == 1 && !coverage[0].IsBlind {
		classes, err = db.Collect(ctx, queries.SQL("class_decisions"))
	}
	if err != nil {
		return err
	}
	return a.output(func(p *page) {
		p.note(backtest.Sentence(*c.MaxFailure))
		if p.isForPeople() {
			row = row.AsPercent("passed_rate", "passed_rate_low", "passed_rate_high", "caught_share")
		}
		p.table(row.Table().Showing("changes", "passed", "passed_failed:failed", "passed_rate:rate", "passed_rate_low:low", "passed_rate_high:high", "caught_share:caught"))
		p.section("What it would decide today", classes.AsPercent("failure_rate", "failure_rate_high"),
			"class", "similar", "failed", "failure_rate:rate", "failure_rate_high:high", "decision")
		a.writeCautions(p, slices.Concat(cautions, coverage.Gaps()))
	})
}
