// Package store opens the database, keeps its schema and views current, and runs SQL on it.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the driver
)

// DB is one connection. There is never a second, because TEMP views belong to a connection.
type DB struct {
	// Path is the database file, or empty for a database in memory.
	Path string

	options                    Options
	pool                       *sql.DB
	conn                       *sql.Conn
	statements                 map[string]*sql.Stmt
	inTx, isRehearsing         bool
	mayUseTwins, runsUserQuery bool
	// abortedBy stops the rest of a transaction that may be over, since each statement would then commit by itself.
	abortedBy error
	// shadow is nil until a setting is changed.
	shadow *shadow
}

// Options say how to open a database file.
type Options struct {
	Create bool
	// OnWait, if set, is called once when another process keeps this one waiting.
	OnWait func()
	// Warnf, if set, is told what an upgrade did to the user's own tables and views.
	Warnf func(format string, args ...any)
	// Derivation is what this program fills stored tables with. A database that later versions filled is refused.
	Derivation Versions
}

// ErrMissing is returned for a database that does not exist and is not to be created.
var ErrMissing = errors.New("no database")

// Open opens the database at path, migrating it and installing views as needed.
func Open(ctx context.Context, path string, options Options) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := ensureFile(path, options.Create); err != nil {
		return nil, err
	}
	db := &DB{Path: path, options: options}
	return db, db.open(ctx, FileURI(path, "rw"))
}

// OpenMemory opens an empty database that leaves nothing on disk.
func OpenMemory(ctx context.Context) (*DB, error) {
	db := &DB{}
	return db, db.open(ctx, "file::memory:?_pragma=temp_store(memory)")
}

// FileURI names a SQLite file for the driver, whatever characters its path holds.
func FileURI(path, mode string) string {
	slashed := "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: slashed, RawQuery: "mode=" + mode}).String()
}

// Blank is what a new database file starts as. Tests give it a current schema, to spare each of them the migrations.
var Blank io.Reader = strings.NewReader("")

func ensureFile(path string, create bool) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a file; give --db the path of a database file", path)
	case err == nil && info.Size() == 0 && !create:
		return fmt.Errorf("%w in %s, which is empty; run `calib ingest` first, or check --db", ErrMissing, path)
	case !errors.Is(err, fs.ErrNotExist):
		return err
	case !create:
		return fmt.Errorf("%w at %s; run `calib ingest` first, or check --db", ErrMissing, path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fmt.Errorf("cannot create the database: %w; choose another place with --db", err)
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return fmt.Errorf("cannot create the database: %w; choose another place with --db", err)
	}
	_, err = io.Copy(file, Blank)
	return errors.Join(err, file.Close())
}

// The busy timeout is short because waitFor does the waiting, where Ctrl-C can end it.
const pragmas = "&_txlock=immediate&_pragma=busy_timeout(1000)&_pragma=page_size(16384)" +
	"&_pragma=cache_size(-32768)&_pragma=synchronous(normal)&_pragma=journal_size_limit(67108864)"

func (db *DB) open(ctx context.Context, uri string) (err error) {
	if db.pool, err = sql.Open("sqlite", uri+pragmas); err != nil {
		return err
	}
	db.pool.SetMaxOpenConns(1)
	err = db.waitFor(ctx, func() error { return db.migrate(ctx) })
	if err == nil {
		err = db.connect(ctx)
	}
	if err == nil {
		err = db.refuseNewer(ctx, db.options.Derivation)
	}
	if err == nil {
		err = db.installViews(ctx)
	}
	if err != nil {
		return errors.Join(db.explain(err), db.Close())
	}
	return nil
}

// Close releases the connection, abandoning any open transaction.
func (db *DB) Close() error {
	db.disconnect()
	return db.pool.Close()
}

// connect takes the pool's one connection, until disconnect.
func (db *DB) connect(ctx context.Context) (err error) {
	db.statements = map[string]*sql.Stmt{}
	db.conn, err = db.pool.Conn(ctx)
	return err
}

func (db *DB) disconnect() {
	for _, statement := range db.statements {
		_ = statement.Close()
	}
	if db.conn != nil {
		_ = db.conn.Close()
	}
}

const patience = 5 * time.Minute

// waitFor repeats an operation for as long as another process holds the database.
func (db *DB) waitFor(ctx context.Context, operation func() error) error {
	start := time.Now()
	for {
		err := operation()
		if !isBusy(err) || time.Since(start) > patience {
			return err
		}
		if db.options.OnWait != nil && time.Since(start) > time.Second {
			db.options.OnWait()
			db.options.OnWait = nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}
