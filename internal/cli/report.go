package cli

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/report"
	"github.com/calib/calib/internal/store"
)

type reportCmd struct {
	filters
	attributing
	settling
	repairing
	MaxFailure float64 `type:"share" default:"5%" placeholder:"RATE" help:"The bound for what could be merged unseen (default: 5%)."`
}

func (c *reportCmd) Run(ctx context.Context, a *app) error {
	write, name := report.Page.WriteHTML, "calib-report.html"
	if named := render.FormatOf(a.Output); named != "" && named != render.Markdown {
		return usageErrorf("the report is HTML or Markdown, so end its name in .html or .md; `calib score -o %s` writes the scorecard", a.Output)
	} else if named == render.Markdown || a.Format == render.Markdown && !strings.HasPrefix(strings.ToLower(filepath.Ext(a.Output)), ".htm") {
		write, name = report.Page.WriteMarkdown, ""
	}
	if a.Output == "" && !a.isStdoutNamed {
		a.Output = name
	}
	if err := a.readHereIfEmpty(ctx); err != nil {
		return err
	}
	var content report.Page
	err := c.read(ctx, a, c.narrow(c.apply(store.Settings{"max_failure": c.MaxFailure})), func(db *store.DB) (err error) {
		content, err = report.Read(ctx, db, c.settings())
		return err
	})
	if err != nil {
		return err
	}
	content.AsOf, content.Selection = a.now, c.describe()
	if err := a.output(func(p *page) { p.fail(write(content, p.out)) }); err != nil {
		return err
	}
	for _, gap := range content.Coverage.Gaps() {
		a.console.Notef("%s", gap)
	}
	if a.Output != "" {
		a.console.Notef("wrote %s", a.Output)
	}
	return nil
}
