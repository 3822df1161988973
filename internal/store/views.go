package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/calib/calib/queries"
)

// installViews stores each view whose text differs from the shipped one. Users' own views are left alone.
func (db *DB) installViews(ctx context.Context) error {
	var script string
	err := db.Snapshot(ctx, func() (err error) {
		script, err = db.viewChanges(ctx)
		return err
	})
	if err != nil || script == "" {
		return err
	}
	return db.Tx(ctx, func() error { return db.Exec(ctx, script) })
}

func (db *DB) viewChanges(ctx context.Context) (string, error) {
	stored, err := Select[struct{ Name, SQL string }](ctx, db, "SELECT name, sql FROM sqlite_schema WHERE type = 'view'")
	if err != nil {
		return "", err
	}
	definitions := map[string]string{}
	for _, view := range stored {
		definitions[view.Name] = view.SQL
	}
	var script strings.Builder
	for _, query := range queries.All() {
		if wanted := "CREATE " + viewDefinition(query); query.Kind == queries.View && definitions[query.Name] != wanted {
			fmt.Fprintf(&script, "DROP VIEW IF EXISTS %s;\n%s;\n", query.Name, wanted)
		}
	}
	return script.String(), nil
}

func viewDefinition(query queries.Query) string {
	return fmt.Sprintf("VIEW %s AS\n%s", query.Name, strings.TrimRight(query.SQL, ";\n"))
}

// Settings are values for columns of the settings view, by name.
type Settings map[string]any

// Set changes settings for this connection alone. The first call shadows the settings view with
// a TEMP table, and every other view with a TEMP copy that reads it; nothing stored changes.
func (db *DB) Set(ctx context.Context, settings Settings) error {
	if !db.isShadowed {
		script := "CREATE TEMP TABLE settings AS SELECT * FROM main.settings;\n"
		for _, query := range queries.All() {
			if query.Kind == queries.View && query.Name != "settings" {
				script += "CREATE TEMP " + viewDefinition(query) + ";\n"
			}
		}
		if err := db.waitFor(ctx, func() error { return db.Exec(ctx, script) }); err != nil {
			return err
		}
		db.isShadowed = true
	}
	for name, value := range settings {
		if err := db.Exec(ctx, "UPDATE temp.settings SET "+name+" = ?", value); err != nil {
			return err
		}
	}
	return nil
}

// With applies settings while work runs, then puts the earlier values back.
func (db *DB) With(ctx context.Context, settings Settings, work func() error) error {
	earlier := Settings{}
	for name := range settings {
		value, err := One[any](ctx, db, "SELECT "+name+" FROM settings")
		if err != nil {
			return err
		}
		earlier[name] = value
	}
	if err := db.Set(ctx, settings); err != nil {
		return err
	}
	if err := work(); err != nil {
		return err
	}
	return db.Set(ctx, earlier)
}

// Freeze computes a view once, and keeps its rows until thaw is called. It follows Set.
func (db *DB) Freeze(ctx context.Context, view string) (thaw func() error, err error) {
	query, _ := queries.Find(view)
	thaw = func() error {
		return db.Exec(ctx, fmt.Sprintf("DROP TABLE temp.%s; CREATE TEMP %s", view, viewDefinition(query)))
	}
	return thaw, db.Exec(ctx, fmt.Sprintf("DROP VIEW temp.%[1]s; CREATE TEMP TABLE %[1]s AS\n%[2]s", view, query.SQL))
}
