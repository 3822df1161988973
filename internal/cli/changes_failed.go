package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

// repairing picks failures by when they became known.
type repairing struct {
	RepairedSince period `group:"filter" placeholder:"DATE" help:"List only the failures that were repaired in or after this month or day, or this long ago, as in 7d."`
}

func (r repairing) narrow(settings store.Settings) store.Settings {
	if r.RepairedSince.isGiven() {
		settings["repaired_since_us"] = r.RepairedSince.start.UnixMicro()
	}
	return settings
}

func listFailed(ctx context.Context, a *app, db *store.DB, coverage history.Coverage) error {
	grid, failed, err := history.ReadFailed(ctx, db)
	if err != nil {
		return err
	}
	return a.output(func(p *page) {
		if coverage.Total().Changes == 0 {
			a.writeCautions(p, []string{coverage.Headline()})
		}
		switch {
		case !p.isForPeople():
			table := grid.Table()
			table.Booleans = []string{"is_settled"}
			p.table(table)
		case len(failed) == 0:
			p.note("No change is known to have failed.")
		case p.isMarkdown():
			p.table(history.FailedTable(failed, len(coverage) > 1))
		default:
			writeFailed(p, failed, len(coverage) > 1)
		}
		a.writeCoverage(p, coverage)
	})
}

// writeFailed gives each change two lines, since a table in a terminal would have no room for the titles.
func writeFailed(p *page, failed []history.FailedChange, hasManyRepos bool) {
	p.note(render.Count(len(failed), "change") + " failed. `calib explain HASH` or `calib explain '#N'` shows the lines behind a blame.")
	p.block()
	for _, c := range failed {
		name, who := c.Link().Label, cmp.Or(ingest.Value(c.Author), "unknown")
		if hasManyRepos {
			name = c.Repo + " " + name
		}
		if c.Agent != nil {
			who += " with " + *c.Agent
		}
		p.line(fmt.Sprintf("%.10s  %s  %s (%s)", c.MergedAt, name, render.Shorten(c.Title, 70), render.Shorten(who, 40)))
		p.line(fmt.Sprintf("    %s by %s  %s (%s)", c.Fate(), c.RepairLink(), render.Shorten(c.RepairTitle, 60), c.Grounds()))
	}
}
