package store

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/calib/calib/queries"
)

// version is 0 for anything but a shipped view.
func (o object) version() (version int) {
	if match := versionLine.FindStringSubmatch(o.SQL); match != nil {
		version, _ = strconv.Atoi(match[1])
	}
	return version
}

// installViews stores each view whose text differs from the shipped one, and drops those that are retired.
func (db *DB) installViews(ctx context.Context) error {
	var script string
	plan := func() (err error) {
		script, err = db.viewChanges(ctx)
		return err
	}
	if err := db.Snapshot(ctx, plan); err != nil || script == "" {
		return err
	}
	return db.Tx(ctx, func() error {
		if err := cmp.Or(db.makeRoom(ctx), plan()); err != nil || script == "" { // another process may have been first
			return err
		}
		return cmp.Or(db.Exec(ctx, script), db.warnOfBrokenViews(ctx))
	})
}

// warnOfBrokenViews names the user's views that read something which calib no longer has.
func (db *DB) warnOfBrokenViews(ctx context.Context) error {
	objects, err := db.objects(ctx)
	for _, o := range objects {
		if o.Type == "view" && !o.isShippedView() && db.options.Warnf != nil {
			if _, err := One[int](ctx, db, "SELECT count(*) FROM pragma_table_info(?)", o.Name); err != nil {
				db.options.Warnf("your view %s does not work after this upgrade (%v); base it on the views that `calib queries` lists", o.Name, err)
			}
		}
	}
	return err
}

func (db *DB) viewChanges(ctx context.Context) (string, error) {
	stored, err := db.objects(ctx)
	if err != nil {
		return "", err
	}
	var script strings.Builder
	definitions := map[string]string{}
	for _, view := range stored {
		definitions[view.Name] = view.SQL
		query, isShipped := queries.Find(view.Name)
		switch {
		case isShipped && view.version() > query.Version:
			return "", db.newer(view.Name, view.version(), query.Version)
		case queries.IsRetired(view.Name) && view.isShippedView():
			fmt.Fprintf(&script, "DROP VIEW %s;\n", view.Name)
		}
	}
	for _, query := range queries.OfKind(queries.View) {
		if wanted := "CREATE " + viewDefinition(query.Name, query); definitions[query.Name] != wanted {
			fmt.Fprintf(&script, "DROP VIEW IF EXISTS %s;\n%s;\n", query.Name, wanted)
		}
	}
	return script.String(), nil
}

func viewDefinition(name string, query queries.Query) string {
	return fmt.Sprintf("VIEW %s AS\n%s", name, strings.TrimRight(query.SQL, ";\n"))
}
