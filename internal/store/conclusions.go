package store

import (
	"context"
	"fmt"

	"github.com/calib/calib/queries"
)

// IsStale reports whether any stored conclusion is out of date.
func (db *DB) IsStale(ctx context.Context) (isStale bool, err error) {
	err = db.Snapshot(ctx, func() error {
		isStale, err = One[bool](ctx, db, "SELECT EXISTS (SELECT 1 FROM stale_changes) OR EXISTS (SELECT 1 FROM stale_verdicts)")
		return err
	})
	return isStale, err
}

// Refill works out again the stored conclusions that are marked as stale, each table after those that it reads.
func (db *DB) Refill(ctx context.Context) error {
	if isStale, err := db.IsStale(ctx); err != nil || !isStale {
		return err
	}
	for _, table := range queries.WithLineage(queries.OfKind(queries.Table)...) {
		if table.Kind != queries.Table {
			continue
		}
		if err := db.Exec(ctx, fmt.Sprintf("DELETE FROM %s WHERE %s; INSERT INTO %[1]s\n%[3]s", table.Name, table.Refills, table.SQL)); err != nil {
			return err
		}
	}
	return db.Exec(ctx, "DELETE FROM stale_changes; DELETE FROM stale_verdicts")
}

// ClearConclusions empties every table of them, for a rebuild, which marks all that it derives as stale.
func (db *DB) ClearConclusions(ctx context.Context) error {
	for _, table := range queries.OfKind(queries.Table) {
		if err := db.Exec(ctx, "DELETE FROM "+table.Name); err != nil {
			return err
		}
	}
	return nil
}
