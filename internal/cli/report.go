package cli

import (
	"context"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/report"
	"github.com/calib/calib/internal/store"
)

type reportCmd struct {
	filters
	attributing
	settling
}

func (*reportCmd) Help() string {
	return `Writes calib-report.html, or the file that -o names; "-o -" prints it. The page opens offline, and
gives the findings, each reviewer's levels, agents, months, the failed changes and the scorecards.
Verdicts stand as the last "calib score" left them, unless --attribution is evidence.

Examples:

    calib report                    # in any git repository
    calib score && calib report     # with a ledger
    calib report --since 2026-01 --repo shop -o shop.html`
}

func (c *reportCmd) Run(ctx context.Context, a *app) error {
	if render.FormatOf(a.Output) != "" {
		return usageErrorf("the report is HTML, so end its name in .html; `calib score -o %s` writes the scorecard", a.Output)
	}
	if a.Output == "" && !a.isStdoutNamed {
		a.Output = "calib-report.html"
	}
	if err := a.readHereIfEmpty(ctx); err != nil {
		return err
	}
	var content report.Page
	err := c.read(ctx, a, c.apply(store.Settings{}), func(db *store.DB) (err error) {
		content, err = report.Read(ctx, db, c.settings())
		return err
	})
	if err != nil {
		return err
	}
	content.AsOf, content.Selection = a.now, c.describe()
	if err := a.output(func(p *page) { p.fail(content.WriteHTML(p.out)) }); err != nil {
		return err
	}
	if a.Output != "" {
		a.console.Notef("wrote %s", a.Output)
	}
	return nil
}
