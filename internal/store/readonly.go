package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"modernc.org/libc"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Limits on a user's query.
const (
	maxQueryMemory = 256 << 20
	maxValueLength = 96 << 20 // above the longest line that an event holds
)

// MeterMemory makes SQLite count what it allocates, without which it enforces no limit. That takes a lock
// for each allocation, so only a process that will run a UserQuery asks for it, before it opens any database.
func MeterMemory() {
	tls, on := libc.NewTLS(), libc.NewVaList(int32(1))
	defer tls.Close()
	defer libc.Xfree(tls, on)
	sqlite3.Xsqlite3_config(tls, sqlite3.SQLITE_CONFIG_MEMSTATUS, on) // it fails only if a database has been opened
}

// readOnly opens a second connection on which a user's query can read everything and write nothing.
// mode=ro alone would still let ATTACH and VACUUM INTO create files.
func (db *DB) readOnly(ctx context.Context, q UserQuery) (*DB, error) {
	pool, err := sql.Open("sqlite", FileURI(db.Path, "ro")+"&_pragma=busy_timeout(30000)")
	if err != nil {
		return nil, err
	}
	reader := &DB{Path: db.Path, pool: pool, runsUserQuery: true}
	if err := reader.restrict(ctx, q); err != nil {
		return nil, errors.Join(db.explain(err), reader.Close())
	}
	return reader, nil
}

func (db *DB) restrict(ctx context.Context, q UserQuery) error {
	if err := db.connect(ctx); err != nil {
		return err
	}
	if err := db.Set(ctx, q.Settings); err != nil {
		return err
	}
	if err := db.copyViews(ctx, q.SQL); err != nil { // the authorizer would refuse it later
		return err
	}
	if err := db.Exec(ctx, fmt.Sprintf("PRAGMA hard_heap_limit = %d", maxQueryMemory)); err != nil {
		return err
	}
	for limit, value := range map[int]int{sqlite3.SQLITE_LIMIT_ATTACHED: 0, sqlite3.SQLITE_LIMIT_LENGTH: maxValueLength} {
		if _, err := sqlite.Limit(db.conn, limit, value); err != nil {
			return err
		}
	}
	return db.conn.Raw(func(conn any) error {
		return conn.(sqlite.AuthorizerRegisterer).RegisterAuthorizer(allowReading)
	})
}

// These pragmas only describe the database. FTS5 itself asks for data_version.
var readingPragmas = []string{
	"data_version", "table_info", "table_xinfo", "table_list", "index_list", "index_info", "index_xinfo",
	"function_list", "compile_options", "integrity_check", "quick_check", "page_count",
}

func allowReading(action sqlite.AuthorizerActionCode, name, _, _, _ string) sqlite.AuthorizerReturnCode {
	switch action {
	case sqlite.AuthSelect, sqlite.AuthRead, sqlite.AuthFunction, sqlite.AuthRecursive:
		return sqlite.AuthorizerOK
	case sqlite.AuthPragma:
		if slices.Contains(readingPragmas, strings.ToLower(name)) {
			return sqlite.AuthorizerOK
		}
	default:
	}
	return sqlite.AuthorizerDeny
}
