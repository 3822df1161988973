package history

import (
	"context"

	"github.com/calib/calib/internal/store"
)

// markStale notes that the conclusions about some commits' changes are out of date. The condition is on commit_rows.
func markStale(ctx context.Context, db *store.DB, condition string, args ...any) error {
	return db.Exec(ctx, "INSERT OR IGNORE INTO stale_changes SELECT repo_id, landing FROM commit_rows WHERE "+condition, args...)
}

// replaceRows makes these a repository's only rows in a table. If that changes them, all its conclusions are stale.
func replaceRows[T comparable](ctx context.Context, db *store.DB, table string, repoID int64, rows []T) error {
	if isChanged, err := store.Replace(ctx, db, table, repoID, rows); err != nil || !isChanged {
		return err
	}
	return markStale(ctx, db, "repo_id = ?", repoID)
}
