package store

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Error is a failure of the database itself, as opposed to one of the input being read into it.
type Error struct {
	message string
	cause   error
}

func (e *Error) Error() string { return e.message }
func (e *Error) Unwrap() error { return e.cause }

func resultCode(err error) int {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		return cause.Code() & 0xff
	}
	return sqlite3.SQLITE_OK
}

func isBusy(err error) bool { return resultCode(err) == sqlite3.SQLITE_BUSY }

// isOfDisk is true of the failures after which SQLite may have rolled back by itself.
func isOfDisk(err error) bool {
	return resultCode(err) == sqlite3.SQLITE_FULL || resultCode(err) == sqlite3.SQLITE_IOERR
}

// explain puts SQLite's result codes into words, with a remedy.
func (db *DB) explain(err error) error {
	if _, isExplained := errors.AsType[*Error](err); isExplained {
		return err
	}
	var problem string
	switch resultCode(err) {
	case sqlite3.SQLITE_OK:
		return err
	case sqlite3.SQLITE_NOTADB:
		problem = "is not a database; give --db another path"
	case sqlite3.SQLITE_CORRUPT:
		problem = "is damaged; restore a backup, or move it away and run `calib ingest` again"
	case sqlite3.SQLITE_BUSY:
		problem = "is held by another process; end that one, or try again later"
	case sqlite3.SQLITE_FULL:
		problem = "cannot grow because the disk is full; free some space and run again"
	case sqlite3.SQLITE_IOERR:
		problem = "could not be read or written; check that its disk works and has space, then run again"
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		problem = "cannot be opened for writing; check its permissions and its directory's"
	default:
		return &Error{err.Error(), err}
	}
	err = &Error{fmt.Sprintf("%s %s", db.Path, problem), err}
	if db.inTx && isOfDisk(err) {
		db.abortedBy = err
	}
	return err
}

// IsDamaged reports whether an error comes from a corrupt database file.
func IsDamaged(err error) bool { return resultCode(err) == sqlite3.SQLITE_CORRUPT }
