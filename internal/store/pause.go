package store

import "context"

// Pause commits the open write transaction, runs slow work while others can write, and begins another.
// In a rehearsal, which must keep nothing, it only runs the work.
func (db *DB) Pause(ctx context.Context, work func() error) error {
	if db.isRehearsing {
		return work()
	}
	if err := db.waitFor(ctx, func() error { return db.Exec(ctx, "COMMIT") }); err != nil {
		return err
	}
	db.inTx = false
	defer func() { db.inTx = true }()
	if err := work(); err != nil {
		return err
	}
	return db.waitFor(ctx, func() error { return db.Exec(ctx, "BEGIN IMMEDIATE") })
}
