package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

type statusCmd struct {
	Check    bool `help:"Verify the database too; exit 3 if it is unsound."`
	Problems bool `help:"List every line that was set aside or drew a warning, and nothing else."`
}

func (*statusCmd) Help() string {
	return `A machine format holds the sources or, with --problems, the problems.

Examples:

    calib status
    calib status --problems -o problems.csv
    calib status --check -q`
}

const problemsShown = 20

func (c *statusCmd) Run(ctx context.Context, a *app) error {
	if c.Check {
		if err := checkDatabase(ctx, a); err != nil || a.isHushed() {
			return err
		}
	}
	if c.Problems {
		return a.list(ctx, listing{
			query:    "SELECT path, line, is_set_aside, reason FROM problems ORDER BY event_id",
			booleans: []string{"is_set_aside"}, whyEmpty: "No line has a problem.",
		})
	}
	return a.read(ctx, func(db *store.DB) error {
		sources, err := db.Collect(ctx, "SELECT kind, path, records, set_aside, warnings, read_at, failure, options FROM sources ORDER BY id")
		if err != nil {
			return err
		}
		if len(sources.Rows) == 0 {
			a.console.Notef("No source is remembered; run `calib ingest PATH`.")
		}
		return a.output(func(p *page) {
			p.line("Database: " + db.Path)
			p.table(sources.Table().Showing("kind", "path", "records", "set_aside", "read_at"))
			if p.isText() {
				p.fail(writeStatusNotes(ctx, p, db))
			}
		})
	})
}

func writeStatusNotes(ctx context.Context, p *page, db *store.DB) error {
	failures, err := store.Select[string](ctx, db, "SELECT failure FROM source_rows WHERE failure IS NOT NULL")
	if err != nil {
		return err
	}
	for _, failure := range failures {
		p.note("The last read failed: " + failure)
	}
	inventory, err := db.Collect(ctx, "SELECT * FROM inventory")
	if err != nil {
		return err
	}
	var counts []string
	for i, name := range inventory.Columns {
		if n := inventory.Rows[0][i]; n != int64(0) {
			counts = append(counts, fmt.Sprintf("%s %d", strings.ReplaceAll(name, "_", " "), n))
		}
	}
	p.note("Holding: " + cmp.Or(strings.Join(counts, ", "), "nothing") + ".")
	runs, err := db.Collect(ctx, "SELECT command, as_of FROM runs WHERE id IN (SELECT max(id) FROM run_rows GROUP BY command) ORDER BY id")
	if err != nil {
		return err
	}
	p.section("Last runs", runs)
	problems, err := store.Select[string](ctx, db, `
		SELECT path || ':' || line || ': ' || reason || iif(is_set_aside, ' (set aside)', '')
		FROM problems ORDER BY event_id LIMIT ?`, problemsShown+1)
	if len(problems) > problemsShown {
		problems[problemsShown] = "… and more; `calib status --problems` lists them all."
	}
	if len(problems) > 0 {
		p.note("Problems")
	}
	for _, problem := range problems {
		p.line(problem)
	}
	return err
}

func checkDatabase(ctx context.Context, a *app) error {
	var faults []string
	err := a.read(ctx, func(db *store.DB) (err error) {
		faults, err = store.Select[string](ctx, db, queries.SQL("database_faults"))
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
