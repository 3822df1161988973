package store

import (
	"context"
	"strings"
)

// Paths gives each file path its id in the paths table. It is valid for one transaction.
type Paths struct {
	db  *DB
	ids map[string]int64
}

// Paths starts interning paths.
func (db *DB) Paths() *Paths { return &Paths{db, map[string]int64{}} }

// ID returns the id of a path, adding the path if it is new.
func (p *Paths) ID(ctx context.Context, path string) (int64, error) {
	if id, ok := p.ids[path]; ok {
		return id, nil
	}
	id, err := p.db.FindOrAdd(ctx, "SELECT id FROM paths WHERE path = ?", "INSERT INTO paths (path) VALUES (?)", path)
	p.ids[strings.Clone(path)] = id
	return id, err
}

// FindOrAdd returns the id that find selects or, failing that, the id of the row that add inserts.
func (db *DB) FindOrAdd(ctx context.Context, find, add string, args ...any) (int64, error) {
	ctx = context.WithoutCancel(ctx)
	if ids, err := Select[int64](ctx, db, find, args...); err != nil || len(ids) > 0 {
		return append(ids, 0)[0], err
	}
	statement, err := db.prepare(ctx, add)
	if err != nil {
		return 0, err
	}
	result, err := statement.ExecContext(ctx, args...)
	if err != nil {
		return 0, db.explain(err)
	}
	return result.LastInsertId()
}

// NextID returns the first id that an AUTOINCREMENT table has never used.
func (db *DB) NextID(ctx context.Context, table string) (int64, error) {
	last, err := One[int64](ctx, db, "SELECT seq FROM sqlite_sequence WHERE name = ?", table)
	return last + 1, err
}
