package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

type changesCmd struct {
	followUp
	By        []string `default:"month" placeholder:"GROUP" help:"Group by month, week, quarter, year, agent, model, author, co-author, reviewer, directory, size or all, or by two, as in agent,month."`
	Depth     count    `default:"1" placeholder:"N" help:"How many levels of a directory's path to keep (default: 1)."`
	Failed    bool     `xor:"list" help:"List each change that failed, with its repair."`
	FailAbove *float64 `type:"share" xor:"list" placeholder:"RATE" help:"Exit 3 if a group with enough settled changes fails more often than this, such as 15%."`
}

func (c *changesCmd) grouping() history.Grouping {
	return history.Grouping{By: c.By, Depth: int(c.Depth)}
}

func (c *changesCmd) Validate() error {
	const deepest = 100
	if c.Depth > deepest {
		return fmt.Errorf("--depth goes up to %d", deepest)
	}
	return c.grouping().Check()
}

func (c *changesCmd) Run(ctx context.Context, a *app) error {
	return readHistories(ctx, a, c.settings(), func(db *store.DB, coverage []history.Coverage) error {
		if c.Failed {
			failed, err := db.Collect(ctx, queries.SQL("changes_failed"))
			return cmp.Or(err, a.output(func(p *page) {
				writeFailed(p, failed, len(coverage) > 1)
				a.writeCoverage(p, coverage)
			}))
		}
		rates, err := c.grouping().Rates(ctx, db)
		if err != nil {
			return err
		}
		err = a.output(func(p *page) {
			c.writeRates(p, rates, slices.ContainsFunc(coverage, func(repo history.Coverage) bool { return repo.Pending > 0 }))
			a.writeCoverage(p, coverage, history.LowerBound)
		})
		if err != nil || c.FailAbove == nil {
			return err
		}
		return c.check(ctx, db, rates)
	})
}

func (c *changesCmd) writeRates(p *page, rates render.Grid, hasPending bool) {
	if !p.isText() {
		p.table(rates.Table())
		return
	}
	columns := []string{"name:" + c.By[0]}
	if len(c.By) > 1 {
		columns = c.By
	}
	settled := rates.Without("settled", int64(0)).AsPercent("rate_within", "rate_within_low", "rate_within_high", "expected_rate")
	for _, repo := range settled.Distinct("repo") {
		p.section(repo, settled.Where("repo", repo), append(columns, "settled", "failed_within:failed",
			"rate_within:rate", "rate_within_low:low", "rate_within_high:high", "expected_rate:expected")...)
	}
	if len(settled.Rows) > 0 {
		p.note("Expected is how often changes of the same sizes failed in the same year. Low and high bound the rate's 95% interval.")
	} else if hasPending {
		p.note("No change is settled yet. A shorter --within, such as 7, settles them sooner.")
	}
}

func (c *changesCmd) check(ctx context.Context, db *store.DB, rates render.Grid) error {
	bound := *c.FailAbove
	above, judged, err := history.Above(ctx, db, rates, bound)
	switch {
	case err != nil:
		return err
	case len(above) > 0:
		return checkFailedf("failure rate above %s: %s", render.Percent(&bound), strings.Join(above, ", "))
	case judged == 0:
		return checkFailedf("no group has enough settled changes, so --fail-above has nothing to check; widen --since, or group by all")
	}
	return nil
}

// writeFailed gives a person two lines for each change, since a table would have no room for the titles.
func writeFailed(p *page, failed render.Grid, hasManyRepos bool) {
	if !p.isText() {
		table := failed.Table()
		table.Booleans = []string{"is_settled"}
		table.Optional = []string{"pull_request", "agent", "repair_pull_request", "probability", "repo_url"}
		p.table(table)
		return
	}
	for i := range failed.Rows {
		cell := func(column string) any { return failed.Cell(i, column) }
		name := func(hash, number string) string {
			if cell(number) != nil {
				return fmt.Sprintf("#%d", cell(number))
			}
			return fmt.Sprintf("%.10s", cell(hash))
		}
		change, who, sure := name("hash", "pull_request"), fmt.Sprint(cmp.Or(cell("author"), "unknown")), fmt.Sprintf("by %s", cell("evidence"))
		if hasManyRepos {
			change = fmt.Sprint(cell("repo"), " ", change)
		}
		if cell("agent") != nil {
			who += fmt.Sprint(" with ", cell("agent"))
		}
		if probability, ok := cell("probability").(float64); ok {
			sure = fmt.Sprintf("%.0f%% sure", min(99, 100*probability))
		}
		p.line(fmt.Sprintf("%.10s  %s  %s (%s)", cell("merged_at"), change, render.Shorten(fmt.Sprint(cell("title")), 70), render.Shorten(who, 40)))
		undone := "repaired"
		if cell("evidence") == "revert" {
			undone = "reverted"
		}
		p.line(fmt.Sprintf("    %s after %.1f days by %s  %s (%s)",
			undone, cell("days_to_repair"), name("repair", "repair_pull_request"), render.Shorten(fmt.Sprint(cell("repair_title")), 60), sure))
	}
	if len(failed.Rows) == 0 {
		p.note("No change is known to have failed.")
	} else {
		p.note(render.Count(len(failed.Rows), "change") + " failed. `calib explain HASH` or `calib explain '#N'` shows the lines behind a blame.")
	}
}
