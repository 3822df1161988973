package cli

import (
	"context"
	"fmt"

	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

type changesCmd struct {
	histories
	By string `enum:"month,directory,co-author,reviewer,author,all" default:"month" help:"Group by month, directory, co-author, reviewer, author or all."`
}

func (*changesCmd) Help() string {
	return `Merging a change is itself a verdict, so this needs no ledger. With nothing ingested, it reads the
repository that you are in. Coding agents sign as co-authors.

Examples:

    calib changes
    calib changes --by co-author`
}

func (c *changesCmd) Run(ctx context.Context, a *app) error {
	return c.read(ctx, a, func(db *store.DB) error {
		if err := db.Set(ctx, store.Settings{"group_changes_by": c.By}); err != nil {
			return err
		}
		rates, err := db.Collect(ctx, queries.SQL("change_failure_rates"))
		if err != nil {
			return err
		}
		if len(rates.Rows) == 0 {
			return a.show(rates.Table(), "No change is past the 30-day grace period yet; look ahead with `--now DATE`.")
		}
		repairs, err := store.One[int](ctx, db, "SELECT count(*) FROM repairs WHERE repo_id IN (SELECT id FROM selected_repos)")
		if err != nil {
			return err
		}
		return a.output(func(p *page) {
			if !p.isText() {
				p.table(rates.Table())
				a.console.Notef("%s", scoring.LowerBound)
			}
			for _, repo := range rates.Distinct("repo") {
				p.section(repo, rates.Where("repo", repo), "name:"+c.By, "changes", "reverted", "culprits",
					"failure_rate:rate", "failure_rate_low:low", "failure_rate_high:high", "median_days_to_fix:median_days")
			}
			p.note(scoring.LowerBound)
			p.note(fmt.Sprintf("Fixes and reverts found: %d. If there were more, say how they are marked with `calib ingest PATH --fix-pattern REGEX`.", repairs))
		})
	})
}
