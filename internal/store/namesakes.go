package store

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// object is a table, view, index or trigger in the database.
type object struct{ Type, Name, SQL string }

var versionLine = regexp.MustCompile(`^CREATE VIEW \w+ AS\n-- version: (\d+)\n`)

// isShippedView is false for a view of the user's own.
func (o object) isShippedView() bool { return versionLine.MatchString(o.SQL) }

func (db *DB) objects(ctx context.Context) ([]object, error) {
	return Select[object](ctx, db, "SELECT type, name, sql FROM main.sqlite_schema WHERE sql IS NOT NULL")
}

// makeRoom renames the user's own objects that have one of some names, which calib is about to use.
func (db *DB) makeRoom(ctx context.Context, names []string) error {
	objects, err := db.objects(ctx)
	isTaken := func(name string) bool {
		return slices.ContainsFunc(objects, func(o object) bool { return strings.EqualFold(o.Name, name) })
	}
	for _, o := range objects {
		if err != nil || o.isShippedView() || !slices.Contains(names, strings.ToLower(o.Name)) {
			continue
		}
		name := "my_" + o.Name
		for isTaken(name) {
			name = "my_" + name
		}
		if err = db.rename(ctx, o, name); err == nil && db.options.OnRename != nil {
			db.options.OnRename(o.Type, o.Name, name)
		}
	}
	return err
}

// rename keeps the user's other views and triggers pointing at the object. SQLite does that only for a table, so an
// empty one stands in for a view. With writable_schema it passes over views that it cannot read, as some are halfway through an upgrade.
func (db *DB) rename(ctx context.Context, o object, name string) error {
	renameTable := fmt.Sprintf("PRAGMA writable_schema = ON; ALTER TABLE %s RENAME TO %s; PRAGMA writable_schema = OFF;", o.Name, name)
	if o.Type == "table" {
		return db.Exec(ctx, renameTable)
	}
	ownName := regexp.MustCompile(`(?is)^(CREATE (?:UNIQUE )?\w+ .*?)\b` + o.Name + `\b`)
	script := fmt.Sprintf("DROP %s %s;", o.Type, o.Name)
	if o.Type == "view" {
		script += fmt.Sprintf("CREATE TABLE %s (unused); %s DROP TABLE %s;", o.Name, renameTable, name)
	}
	return db.Exec(ctx, script+ownName.ReplaceAllString(o.SQL, "${1}"+name))
}
