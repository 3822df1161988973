package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/queries"
)

func (db *DB) prepare(ctx context.Context, query string) (*sql.Stmt, error) {
	if db.abortedBy != nil {
		return nil, db.abortedBy
	} else if err := db.copyViews(ctx, query); err != nil {
		return nil, err
	}
	if statement, ok := db.statements[query]; ok {
		return statement, nil
	}
	statement, err := db.conn.PrepareContext(ctx, query)
	if err != nil {
		return nil, db.explain(err)
	}
	db.statements[query] = statement
	return statement, nil
}

// Exec runs one or more statements.
func (db *DB) Exec(ctx context.Context, query string, args ...any) error {
	statement, err := db.prepare(ctx, query)
	if err == nil {
		_, err = statement.ExecContext(ctx, args...)
	}
	return db.explain(err)
}

// Step runs a shipped step by name.
func (db *DB) Step(ctx context.Context, name string, args ...any) error {
	return db.Exec(ctx, queries.SQL(name), args...)
}

// Steps runs shipped steps in turn, with the same named arguments.
func (db *DB) Steps(ctx context.Context, names []string, args ...any) error {
	for _, name := range names {
		if err := db.Step(ctx, name, args...); err != nil {
			return err
		}
	}
	return nil
}

func (db *DB) query(ctx context.Context, query string, args []any) (*sql.Rows, []string, error) {
	statement, err := db.prepare(ctx, query)
	if err != nil {
		return nil, nil, err
	}
	rows, err := statement.QueryContext(ctx, args...)
	if err != nil {
		return nil, nil, db.explain(err)
	}
	columns, err := rows.Columns()
	return rows, columns, err
}

// Each passes every row to visit. A struct's fields take the columns of the same name
// (EventID takes event_id), and other columns are dropped; any other type takes a single column.
func Each[T any](ctx context.Context, db *DB, visit func(T) error, query string, args ...any) error {
	rows, columns, err := db.query(ctx, query, args)
	if err != nil {
		return err
	}
	defer rows.Close()
	var row T
	targets, err := scanTargets(&row, columns)
	if err != nil {
		return err
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := visit(row); err != nil {
			return err
		}
	}
	return db.explain(rows.Err())
}

func scanTargets[T any](row *T, columns []string) ([]any, error) {
	value := reflect.ValueOf(row).Elem()
	if value.Kind() != reflect.Struct {
		return []any{row}, nil
	}
	targets := make([]any, len(columns))
	for i := range targets {
		targets[i] = new(any)
	}
	for _, field := range columnFields(value.Type()) {
		position := slices.Index(columns, columnName(field.Name))
		if position < 0 {
			return nil, fmt.Errorf("no column for %s among %s", field.Name, strings.Join(columns, ", "))
		}
		targets[position] = value.FieldByIndex(field.Index).Addr().Interface()
	}
	return targets, nil
}

// Select returns every row, read as Each reads it.
func Select[T any](ctx context.Context, db *DB, query string, args ...any) ([]T, error) {
	var all []T
	err := Each(ctx, db, func(row T) error {
		all = append(all, row)
		return nil
	}, query, args...)
	return all, err
}

// One returns the first row, or the zero value if there is none.
func One[T any](ctx context.Context, db *DB, query string, args ...any) (T, error) {
	var first T
	rows, err := Select[T](ctx, db, query, args...)
	if len(rows) > 0 {
		first = rows[0]
	}
	return first, err
}

// Table starts a query whose rows stream to the renderer. The rows must be ranged over, once.
func (db *DB) Table(ctx context.Context, query string, args ...any) (render.Table, error) {
	handle, err := db.handle()
	if err != nil {
		return render.Table{}, err
	}
	rows, columns, err := db.query(ctx, query, args)
	if err != nil {
		return render.Table{}, err
	}
	return render.Table{Columns: columns, Optional: factColumns(rows), Rows: func(yield func(render.Row, error) bool) {
		defer rows.Close()
		defer interruptWhenDone(ctx, handle)()
		targets := make([]any, len(columns))
		for rows.Next() {
			row := make(render.Row, len(columns))
			for i := range row {
				targets[i] = &row[i]
			}
			if err := rows.Scan(targets...); !yield(row, err) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(nil, db.explain(err))
		}
	}}, nil
}

// factColumns are those that hold a stored name or number, whose null means that there is none. Figures are computed, or REAL.
func factColumns(rows *sql.Rows) (names []string) {
	types, _ := rows.ColumnTypes() // it fails only once the rows are closed
	for _, column := range types {
		if declared := column.DatabaseTypeName(); declared == "TEXT" || declared == "INTEGER" {
			names = append(names, column.Name())
		}
	}
	return names
}

// Collect returns all of a query's rows.
func (db *DB) Collect(ctx context.Context, query string, args ...any) (render.Grid, error) {
	table, err := db.Table(ctx, query, args...)
	if err != nil {
		return render.Grid{}, err
	}
	grid := render.Grid{Columns: table.Columns}
	for row, err := range table.Rows {
		if err != nil {
			return render.Grid{}, err
		}
		grid.Rows = append(grid.Rows, row)
	}
	return grid, nil
}

// CollectAs returns a query's rows both as a grid and as values of T, and works them out only once.
func CollectAs[T any](ctx context.Context, db *DB, query string) (grid render.Grid, values []T, err error) {
	const read = "SELECT * FROM temp.collected ORDER BY rowid"
	if err = db.Exec(ctx, "CREATE TEMP TABLE collected AS "+query); err != nil {
		return grid, nil, err
	}
	if grid, err = db.Collect(ctx, read); err == nil {
		values, err = Select[T](ctx, db, read)
	}
	return grid, values, cmp.Or(err, db.Exec(ctx, "DROP TABLE temp.collected"))
}
