package cli

import (
	"cmp"
	"context"
	"strings"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

type statusCmd struct {
	Check    bool `help:"Verify the database too; exit 3 if it is unsound."`
	Problems bool `help:"List every line that was set aside or drew a warning, and nothing else."`
}

func (c *statusCmd) Run(ctx context.Context, a *app) error {
	if c.Check {
		if err := checkDatabase(ctx, a); err != nil || a.isHushed() {
			return err
		}
	}
	return a.read(ctx, func(db *store.DB) error {
		if c.Problems {
			table, err := catalog.ListProblems(ctx, db)
			if err != nil {
				return err
			}
			return a.show(table, "No line has a problem.")
		}
		sources, err := catalog.ListSources(ctx, db)
		if err != nil {
			return err
		}
		if len(sources.Rows) == 0 {
			a.console.Notef("No source is remembered; run `calib ingest PATH`.")
		}
		return a.output(func(p *page) {
			p.line("Database: " + db.Path)
			p.table(sources.Table().Showing("kind", "path", "records", "set_aside", "read_at"))
			if p.isForPeople() {
				p.fail(writeStatusNotes(ctx, p, db))
			}
		})
	})
}

func writeStatusNotes(ctx context.Context, p *page, db *store.DB) error {
	status, err := catalog.ReadStatus(ctx, db)
	if err != nil {
		return err
	}
	for _, failure := range status.Failures {
		p.note("The last read failed: " + failure)
	}
	for _, warning := range status.Warnings {
		p.note("The last ingest warned: " + warning)
	}
	for _, clone := range status.Clones {
		p.line(clone)
	}
	p.note("Holding: " + cmp.Or(strings.Join(status.Holdings, ", "), "nothing") + ".")
	p.section("Last runs", status.LastRuns)
	if len(status.Problems) > 0 {
		p.note("Problems")
	}
	for _, problem := range status.Problems {
		p.line(problem)
	}
	if status.HasMoreProblems {
		p.line("… and more; `calib status --problems` lists them all.")
	}
	return nil
}

func checkDatabase(ctx context.Context, a *app) error {
	var faults []string
	err := a.read(ctx, func(db *store.DB) (err error) {
		faults, err = catalog.Faults(ctx, db)
		return err
	})
	switch {
	case store.IsDamaged(err):
		return exitError{err, statusCheckFailed}
	case err != nil:
		return err
	case len(faults) > 0:
		return checkFailedf("%s is unsound: %s", a.DB, render.Shorten(strings.Join(faults, "; "), 1000))
	}
	a.console.Notef("The database is sound.")
	return nil
}
