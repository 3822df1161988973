package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"runtime/metrics"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/watchdog"
)

// UserQuery is SQL that a user wrote, which is trusted neither to leave the database alone nor to end.
type UserQuery struct {
	SQL string
	// Parameters are the values for :NAME, as they were typed.
	Parameters map[string]string
	Settings   Settings
	// Timeout is zero for no limit.
	Timeout time.Duration
}

// ErrSeveralQueries is returned for SQL of which only the last result would be shown.
var ErrSeveralQueries = errors.New("the SQL holds several queries, and only one can be shown; run them one at a time")

var errTooLarge = fmt.Errorf("the query needs more than %d MiB of memory, or builds a value over %d MiB; narrow it",
	maxQueryMemory>>20, maxValueLength>>20)

var (
	decimalFraction = regexp.MustCompile(`^-?(0|[1-9]\d{0,8})?\.\d+$`)
	notCode         = regexp.MustCompile(`'[^']*'|"[^"]*"|--.*|(?s:/\*.*?\*/)`)
	queryStart      = regexp.MustCompile(`(?i)(^|;)\s*(select|with|values)\b`)
)

// Check finds what is wrong before any database is opened.
func (q UserQuery) Check() error {
	if code := notCode.ReplaceAllString(q.SQL, " "); len(queryStart.FindAllString(code, 2)) > 1 {
		return ErrSeveralQueries
	}
	return nil
}

// Run passes the query's rows to show. SQLite looks for an interrupt only between two calls of a
// function, so a query that is stopped may be left running, on a connection of its own, until the process ends.
func (q UserQuery) Run(ctx context.Context, db *DB, show func(render.Table) error) error {
	reader, err := db.readOnly(ctx, q)
	if err != nil {
		return err
	}
	hasUserQuery.Store(true)
	defer hasUserQuery.Store(false)
	ctx, cancel := watchdog.When(ctx, isHeapTooLarge, errTooLarge)
	defer cancel()
	if q.Timeout > 0 {
		ctx, cancel = context.WithTimeoutCause(ctx, q.Timeout, fmt.Errorf("the query was stopped after %s; narrow it, or raise --timeout", q.Timeout))
		defer cancel()
	}
	const grace = 100 * time.Millisecond
	err = watchdog.Run(ctx, grace, func() error {
		defer reader.Close()
		ctx, closeRows := context.WithCancel(ctx) // Close would wait for rows that were never read
		defer closeRows()
		table, err := reader.Table(ctx, q.SQL, q.arguments()...)
		if err != nil {
			return err
		} else if len(table.Columns) == 0 {
			return errors.New("the SQL holds no query; write a SELECT")
		}
		return show(table)
	})
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return explainRefusal(err)
}

// maxArgument bounds what a user's query may pass to a registered function, which could otherwise
// ask for many times the memory limit in one allocation, before any watch could see it.
const maxArgument = 16 << 20

var (
	hasUserQuery    atomic.Bool
	errLongArgument = fmt.Errorf("the query passes more than %d MiB of text to one of calib's functions; shorten it with substr()", maxArgument>>20)
)

func (a Args) checkSize() error {
	for i := 0; i < len(a) && hasUserQuery.Load(); i++ {
		if len(a.Text(i)) > maxArgument {
			return errLongArgument
		}
	}
	return nil
}

// isHeapTooLarge watches what the registered functions allocate, which SQLite's own limit does not see.
func isHeapTooLarge() bool {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return live[0].Value.Uint64() > maxQueryMemory
}

// arguments binds a value as a number only if nothing is lost, so that 007 stays text.
func (q UserQuery) arguments() (args []any) {
	for name, text := range q.Parameters {
		var value any = text
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
			value = n
		} else if x, err := strconv.ParseFloat(text, 64); err == nil && decimalFraction.MatchString(text) {
			value = x
		}
		args = append(args, sql.Named(strings.TrimLeft(name, ":@$"), value))
	}
	return args
}

func explainRefusal(err error) error {
	switch resultCode(err) {
	case sqlite3.SQLITE_AUTH, sqlite3.SQLITE_READONLY:
		return errors.New("`calib sql` is read-only, and that statement would write or attach; use SELECT")
	case sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_TOOBIG:
		return errTooLarge
	case sqlite3.SQLITE_ERROR:
		if strings.Contains(err.Error(), errLongArgument.Error()) { // only its text passes through SQLite
			return errLongArgument
		}
		cause := strings.TrimSuffix(strings.TrimPrefix(err.Error(), "SQL logic error: "), " (1)")
		return fmt.Errorf("%s; `calib queries` lists the views", cause)
	}
	return err
}
