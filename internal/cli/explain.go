package cli

import (
	"context"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
)

type explainCmd struct {
	ID string `arg:"" help:"A commit, a pull request as '#12', a verdict's hash or run id, a take's slug#row, or a unique prefix."`
	attributing
	histories
	settling
}

func (c *explainCmd) Run(ctx context.Context, a *app) error {
	if err := a.readHereIfEmpty(ctx); err != nil {
		return err
	}
	var story subject.Story
	err := c.read(ctx, a, c.apply(c.settings()), func(db *store.DB) (err error) {
		story, err = catalog.Explain(ctx, db, catalog.Resolve(c.ID))
		return err
	})
	if err != nil {
		return err
	}
	facts := story.Facts.Table()
	facts.Optional, facts.AsList = facts.Columns, true
	err = a.output(func(p *page) {
		p.table(facts)
		for _, section := range story.Sections {
			p.section(section.Title, section.Rows)
		}
	})
	if story.Hint != "" {
		a.console.Notef("%s", story.Hint)
	}
	return err
}
