package store

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/queries"
)

// object is a table, view, index or trigger in the database.
type object struct{ Type, Name, SQL string }

var versionLine = regexp.MustCompile(`^CREATE VIEW \w+ AS\n-- version: (\d+)\n`)

// isShippedView is false for a view of the user's own.
func (o object) isShippedView() bool { return versionLine.MatchString(o.SQL) }

func (db *DB) objects(ctx context.Context) ([]object, error) {
	return Select[object](ctx, db, "SELECT type, name, sql FROM main.sqlite_schema WHERE sql IS NOT NULL")
}

// makeRoom renames the user's own objects that have the name of a shipped view, or one of some others that calib is about to use.
func (db *DB) makeRoom(ctx context.Context, names ...string) error {
	for _, view := range queries.OfKind(queries.View) {
		names = append(names, view.Name)
	}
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
		if err = db.rename(ctx, o, name); err == nil && db.options.Warnf != nil {
			db.options.Warnf("calib now has its own %s, so your %s of that name in %s is now called %s", o.Name, o.Type, db.Path, name)
		}
	}
	return err
}

// rename keeps the user's other views and triggers pointing at the object. SQLite does that only for a table, so an
// empty one stands in for a view. With writable_schema it passes over any view that it cannot read.
func (db *DB) rename(ctx context.Context, o object, name string) (err error) {
	if o, err = One[object](ctx, db, "SELECT * FROM sqlite_schema WHERE type = ? AND name = ?", o.Type, o.Name); err != nil {
		return err // it is read again, since an earlier renaming may have changed its text
	}
	renameTable := fmt.Sprintf("PRAGMA writable_schema = ON; ALTER TABLE %s RENAME TO %s; PRAGMA writable_schema = OFF;", o.Name, name)
	renamed := func(sql, after string) string {
		return regexp.MustCompile(`(?is)^(.*?\b`+after+`\W+)`+o.Name+`\b`).ReplaceAllString(sql, "${1}"+name) + "\n;"
	}
	drop, create := fmt.Sprintf("DROP %s %s;", o.Type, o.Name), renamed(o.SQL, o.Type)
	if o.Type == "table" {
		return db.Exec(ctx, renameTable)
	} else if o.Type != "view" {
		return db.Exec(ctx, drop+create)
	}
	triggers, err := Select[string](ctx, db, "SELECT sql FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE", o.Name)
	for _, trigger := range triggers {
		create += renamed(trigger, "ON")
	}
	columns, unreadable := One[string](ctx, db, "SELECT group_concat(printf('\"%w\"', name)) FROM pragma_table_info(?)", o.Name)
	if unreadable == nil {
		drop += fmt.Sprintf("CREATE TABLE %s (%s); %s DROP TABLE %s;", o.Name, columns, renameTable, name)
	}
	return cmp.Or(err, db.Exec(ctx, drop+create))
}
