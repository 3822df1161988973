package store

import (
	"context"
	"errors"
)

// Tx runs work in a write transaction, or as part of the one that is open.
func (db *DB) Tx(ctx context.Context, work func() error) error {
	return db.transact(ctx, "BEGIN IMMEDIATE", "COMMIT", work)
}

// Rehearse runs work in a write transaction and keeps none of it.
func (db *DB) Rehearse(ctx context.Context, work func() error) error {
	defer func(was bool) { db.isRehearsing = was }(db.isRehearsing)
	db.isRehearsing = true
	defer func() { db.shadow.forget() }()
	return db.transact(ctx, "BEGIN IMMEDIATE", "ROLLBACK", work)
}

// Snapshot runs work, which only reads, on one state of the database.
func (db *DB) Snapshot(ctx context.Context, work func() error) error {
	return db.transact(ctx, "BEGIN; SELECT count(*) FROM main.sqlite_schema", "COMMIT", work)
}

func (db *DB) transact(ctx context.Context, begin, end string, work func() error) error {
	if db.inTx {
		return work()
	}
	// SQLite rolls back by itself after some failures, so this may find nothing to undo.
	rollBack := func() {
		db.abortedBy = nil
		_ = db.Exec(context.WithoutCancel(ctx), "ROLLBACK")
		db.shadow.forget()
	}
	err := db.waitFor(ctx, func() error {
		err := db.Exec(ctx, begin)
		if err != nil {
			rollBack()
		}
		return err
	})
	if err != nil {
		return err
	}
	db.inTx = true
	defer func() { db.inTx, db.abortedBy = false, nil }()
	if err = work(); err == nil {
		err = db.waitFor(ctx, func() error { return db.Exec(ctx, end) })
	}
	if err != nil {
		rollBack()
	}
	return err
}

// BulkTx is Tx for a transaction that mostly appends a great deal. The write-ahead log would grow
// to the size of the load and then be copied; a rollback journal records no new page at all.
// The switch needs the database to itself, so with another process attached the log stays in use.
func (db *DB) BulkTx(ctx context.Context, work func() error) error {
	if db.inTx || db.Exec(ctx, "PRAGMA journal_mode = delete; PRAGMA synchronous = full") != nil {
		return db.Tx(ctx, work)
	}
	err := db.Tx(ctx, work)
	restored := db.Exec(context.WithoutCancel(ctx), "PRAGMA journal_mode = wal; PRAGMA synchronous = normal")
	if err != nil || isBusy(restored) { // whoever opens the database next switches back
		return err
	}
	return errors.Join(err, restored)
}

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
