package store

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

const (
	batchRows  = 64
	batchBytes = 1 << 20
)

// Batch inserts rows many to a statement, which is several times faster than one by one.
type Batch struct {
	db         *DB
	width      int
	one, many  string
	values     []any
	textLength int
}

// Batch starts inserting into a table. A non-empty onConflict is an upsert clause.
func (db *DB) Batch(table string, columns []string, onConflict string) *Batch {
	insert := func(rows int) string {
		tuple := "(?" + strings.Repeat(",?", len(columns)-1) + ")"
		// OR FAIL spares SQLite a statement journal: on any failure the whole transaction is undone anyway.
		return fmt.Sprintf("INSERT OR FAIL INTO %s (%s) VALUES %s%s %s",
			table, strings.Join(columns, ", "), tuple, strings.Repeat(","+tuple, rows-1), onConflict)
	}
	return &Batch{db: db, width: len(columns), one: insert(1), many: insert(batchRows)}
}

// Add queues one row.
func (b *Batch) Add(ctx context.Context, values ...any) error {
	b.values = append(b.values, values...)
	for _, value := range values {
		switch text := value.(type) {
		case string:
			b.textLength += len(text)
		case *string:
			if text != nil {
				b.textLength += len(*text)
			}
		}
	}
	if len(b.values) == batchRows*b.width || b.textLength > batchBytes {
		return b.Flush(ctx)
	}
	return nil
}

// Flush inserts the rows that are queued.
func (b *Batch) Flush(ctx context.Context) error {
	defer func() {
		clear(b.values) // or long texts stay in memory until others take their place
		b.values, b.textLength = b.values[:0], 0
	}()
	if err := ctx.Err(); err != nil {
		return err
	}
	// An insert is too short to need interrupting, and watching for it costs a goroutine.
	ctx = context.WithoutCancel(ctx)
	if len(b.values) == batchRows*b.width {
		return b.db.Exec(ctx, b.many, b.values...)
	}
	for row := range slices.Chunk(b.values, b.width) {
		if err := b.db.Exec(ctx, b.one, row...); err != nil {
			return err
		}
	}
	return nil
}

// Inserter is a Batch whose columns are the fields of T.
type Inserter[T any] struct {
	*Batch
	fields []reflect.StructField
	row    []any
}

// NewInserter starts inserting values of T into a table.
func NewInserter[T any](db *DB, table, onConflict string) *Inserter[T] {
	fields := columnFields(reflect.TypeFor[T]())
	columns := make([]string, len(fields))
	for i, field := range fields {
		columns[i] = columnName(field.Name)
	}
	return &Inserter[T]{db.Batch(table, columns, onConflict), fields, make([]any, len(fields))}
}

// Add queues one row.
func (in *Inserter[T]) Add(ctx context.Context, row T) error {
	value := reflect.ValueOf(row)
	for i, field := range in.fields {
		in.row[i] = value.FieldByIndex(field.Index).Interface()
	}
	return in.Batch.Add(ctx, in.row...)
}

// Insert adds rows to a table, skipping any whose key is already there.
func Insert[T any](ctx context.Context, db *DB, table string, rows []T) error {
	inserter := NewInserter[T](db, table, "ON CONFLICT DO NOTHING")
	for _, row := range rows {
		if err := inserter.Add(ctx, row); err != nil {
			return err
		}
	}
	return inserter.Flush(ctx)
}

// Replace makes these a repository's only rows in a table, and reports whether that changed them.
func Replace[T comparable](ctx context.Context, db *DB, table string, repoID int64, rows []T) (isChanged bool, err error) {
	own := " FROM " + table + " WHERE repo_id = ?"
	before, err := Select[T](ctx, db, "SELECT *"+own, repoID)
	if err != nil || len(before)+len(rows) == 0 {
		return false, err
	}
	if err := cmp.Or(db.Exec(ctx, "DELETE"+own, repoID), Insert(ctx, db, table, rows)); err != nil {
		return false, err
	}
	after, err := Select[T](ctx, db, "SELECT *"+own, repoID)
	return !slices.Equal(before, after), err
}

// SuspendIndex drops an index for the length of a large load, and returns what restores it.
func (db *DB) SuspendIndex(ctx context.Context, name string) (restore func(context.Context) error, err error) {
	definition, err := One[string](ctx, db, "SELECT sql FROM sqlite_schema WHERE name = ?", name)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) error { return db.Exec(ctx, definition) }, db.Exec(ctx, "DROP INDEX "+name)
}

// Flush empties several batches.
func Flush(ctx context.Context, batches ...*Batch) error {
	for _, batch := range batches {
		if err := batch.Flush(ctx); err != nil {
			return err
		}
	}
	return nil
}

func columnFields(row reflect.Type) []reflect.StructField {
	return slices.DeleteFunc(reflect.VisibleFields(row), func(field reflect.StructField) bool {
		return field.Anonymous || !field.IsExported()
	})
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

func columnName(field string) string {
	return strings.ToLower(wordStart.ReplaceAllString(field, "${1}_${2}"))
}

// Null turns an empty text into SQL's null.
func Null(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
