package cli

import (
	"context"
	"time"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/store"
)

func compareSplit(ctx context.Context, a *app, db *store.DB, coverage history.Coverage, at time.Time) error {
	grid, splits, err := history.ReadSplits(ctx, db, at)
	if err != nil {
		return err
	}
	return a.output(func(p *page) {
		for _, sentence := range history.Conclusions(splits) {
			p.note(sentence)
		}
		switch {
		case !p.isForPeople():
			p.table(grid.Table())
		case len(splits) == 0:
			p.note(coverage.Headline())
		default:
			p.table(grid.Compared("versus_before").AsPercent("rate_before", "rate_after").Table().Showing("repo",
				"settled_before:before", "failed_before:failed", "rate_before:rate", "settled_after:after", "failed_after:failed", "rate_after:rate", "ratio"))
			p.note("Ratio is the rate after over the rate before, among changes of the same class, with its 95% interval. It does not show what caused a difference.")
		}
		a.writeCoverage(p, coverage, history.LowerBound)
	})
}
