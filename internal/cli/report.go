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
