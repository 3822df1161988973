package store

import (
	"context"
	"fmt"

	"github.com/calib/calib/queries"
)

// Holding works out each view once, in order, and answers from those rows while work runs. So work must change
// nothing that they depend on. It follows Set, inside a transaction, whose rollback undoes it after a failure.
func (db *DB) Holding(ctx context.Context, views []string, work func() error) error {
	for _, view := range views {
		err := db.Exec(ctx, fmt.Sprintf(`
			CREATE TEMP TABLE held_rows AS SELECT * FROM %[1]s; DROP VIEW temp.%[1]s;
			CREATE TEMP TABLE %[1]s AS SELECT * FROM held_rows; DROP TABLE held_rows`, view))
		if err != nil {
			return err
		}
	}
	if err := work(); err != nil {
		return err
	}
	for _, view := range views {
		if err := db.Exec(ctx, fmt.Sprintf("DROP TABLE temp.%s; CREATE TEMP %s", view, viewDefinition(view, queries.Named(view)))); err != nil {
			return err
		}
	}
	return nil
}
