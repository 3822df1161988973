package cli

import (
	"context"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/render"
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
	err = a.output(func(p *page) { writeStory(p, story) })
	if story.Hint != "" {
		a.console.Notef("%s", story.Hint)
	}
	return err
}

func writeStory(p *page, story subject.Story) {
	if p.style.Format == render.JSON || p.style.Format == render.JSONL {
		for _, section := range story.Sections {
			story.Facts = story.Facts.With(section.Key, func(int) any { return section.Rows })
		}
	}
	facts := story.Facts.Table()
	facts.Optional, facts.AsList = facts.Columns, true
	p.table(facts)
	for _, section := range story.Sections {
		if len(section.Rows.Rows) > 0 {
			p.titled(section.Title, section.Shown)
		}
		if section.Note != "" {
			p.note(section.Note)
		}
	}
}
