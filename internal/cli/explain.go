package cli

import (
	"cmp"
	"context"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/internal/verdicts"
)

type explainCmd struct {
	ID string `arg:"" help:"A verdict's hash or run id, a take's slug#row, or a unique prefix."`
	attributing
}

func (*explainCmd) Help() string {
	return `Shows the record as the last "calib score" left it, and any chain of evidence that leads from a
verdict through a commit and its lines to a fix.

Examples:

    calib explain 4e9dfffd
    calib explain 4e9dfffd --attribution evidence
    calib explain 'companies/alder#3' --format json`
}

func (c *explainCmd) Run(ctx context.Context, a *app) error {
	var story subject.Story
	tell := func(db *store.DB) (err error) {
		story, err = catalog.Explain(ctx, db, c.ID)
		return err
	}
	env, err := a.open(ctx)
	switch {
	case err != nil:
	case c.isByEvidence():
		job := scoring.Job{Reconciliation: verdicts.Reconciliation{ByEvidence: true}}
		err = job.Run(ctx, env, func([]scoring.Outcome) error { return cmp.Or(tell(env.DB), a.adviseOnTracing(ctx, env.DB)) })
	default:
		err = a.read(ctx, tell)
	}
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
