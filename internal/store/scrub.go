package store

import (
	"context"
	"database/sql/driver"

	"github.com/calib/calib/internal/secret"
)

func init() {
	RegisterFunction("holds_secrets", 1, func(args Args) (driver.Value, error) { return secret.IsUsuallyIn(args.Text(0)), nil })
	RegisterFunction("mask_secrets", 2, func(args Args) (driver.Value, error) { return secret.Mask(args.Text(0), args.Text(1)), nil })
}

// NoteRemnants says that the open transaction drops text which must leave the file. Scrub sees to that afterwards.
func (db *DB) NoteRemnants(ctx context.Context) error {
	return db.Exec(ctx, "INSERT INTO meta VALUES ('remnants', 1) ON CONFLICT DO UPDATE SET value = value + 1")
}

// Scrub writes the file anew if remnants were noted, after steps that drop whatever quotes them. Deleted rows
// would otherwise stay in its free space and its write-ahead log. If it cannot finish, the next run tries again.
func (db *DB) Scrub(ctx context.Context, steps []string) error {
	if db.inTx || db.Path == "" {
		return nil
	}
	var noted string
	err := db.Snapshot(ctx, func() (err error) {
		noted, err = One[string](ctx, db, "SELECT value FROM meta WHERE key = 'remnants'")
		return err
	})
	if err != nil || noted == "" {
		return err
	}
	if err := db.Tx(ctx, func() error { return db.Steps(ctx, steps) }); err != nil {
		return err
	}
	if err := db.waitFor(ctx, func() error { return db.Exec(ctx, "VACUUM") }); err != nil {
		return err
	}
	if checkpoint, err := One[struct{ Busy bool }](ctx, db, "PRAGMA wal_checkpoint(TRUNCATE)"); err != nil || checkpoint.Busy {
		return err
	}
	return db.Tx(ctx, func() error { return db.Exec(ctx, "DELETE FROM meta WHERE key = 'remnants' AND value = ?", noted) })
}
