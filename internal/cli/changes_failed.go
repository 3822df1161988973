package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

func listFailed(ctx context.Context, a *app, db *store.DB, coverage history.Coverage) error {
	failed, err := db.Collect(ctx, queries.SQL("changes_failed"))
	if err != nil {
		return err
	}
	return a.output(func(p *page) {
		if coverage.Total().Changes == 0 {
			a.writeCautions(p, []string{coverage.Headline()})
		}
		writeFailed(p, failed, len(coverage) > 1)
		a.writeCoverage(p, coverage)
	})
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
	if len(failed.Rows) == 0 {
		p.note("No change is known to have failed.")
		return
	}
	p.note(render.Count(len(failed.Rows), "change") + " failed. `calib explain HASH` or `calib explain '#N'` shows the lines behind a blame.")
	p.block()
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
}
