package store

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"

	sqlite3 "modernc.org/sqlite/lib"
)

// FileHeader is how every SQLite database starts.
const FileHeader = "SQLite format 3\x00"

// Peek runs work on a database's tables as they are, with no migration and no write.
// It does nothing if the file is missing, damaged or not calib's, which is for Open to report.
func Peek(ctx context.Context, path string, work func(*DB) error) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	// A connection with mode=ro would leave the write-ahead log's files behind.
	pool, err := sql.Open("sqlite", FileURI(absolute, "rw")+"&_pragma=query_only(1)")
	if err != nil {
		return err
	}
	db := &DB{Path: absolute, pool: pool}
	defer db.Close()
	if err = db.connect(ctx); err == nil {
		err = db.waitFor(ctx, func() error { return work(db) })
	}
	if code := resultCode(err); code == sqlite3.SQLITE_NOTADB || code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_ERROR {
		return nil
	}
	return db.explain(err)
}
