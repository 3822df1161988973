package rules

import (
	"context"
	"database/sql"
	"slices"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Grade is how the rules in force stand against an answer key.
type Grade struct {
	// Rows counts those that are not void.
	Rows, Void, Covered int
	Recall              *float64
	MissedMandatory     int
	Trespasses          int
	// Faults is nil if the pass holds.
	Faults *string
}

// Grade compares the rules with an answer key. It leaves the workspace fit only for the grade's queries.
func (w *Workspace) Grade(ctx context.Context, inventory []InventoryRow) (Grade, error) {
	type inventoryFile struct {
		Name, Path  string
		IsMandatory bool
	}
	var rows []inventoryFile
	inventory, void, err := w.withoutVoid(ctx, inventory)
	if err != nil {
		return Grade{}, err
	}
	files := slices.Clone(w.files)
	for _, row := range inventory {
		standsFor := w.filesBelow(row.Path)
		if len(standsFor) == 0 {
			// What has been cleaned away is graded by its name: a directory, as if it held one file.
			if standsFor = []string{row.Path}; row.isDirectory {
				standsFor[0] += "/*"
			}
			files = append(files, standsFor...)
		}
		for _, file := range standsFor {
			rows = append(rows, inventoryFile{row.Path, file, row.Mandatory})
		}
	}
	if err := w.load(ctx, distinct(files)); err != nil {
		return Grade{}, err
	}
	if err := store.Insert(ctx, w.env.DB, "inventory_files", rows); err != nil {
		return Grade{}, err
	}
	if err := w.env.DB.Step(ctx, "inventory_cover"); err != nil {
		return Grade{}, err
	}
	trespasses, err := w.Trespasses(ctx)
	if err != nil {
		return Grade{}, err
	}
	return store.One[Grade](ctx, w.env.DB, queries.SQL("rule_grade"), sql.Named("void", void), sql.Named("trespasses", len(trespasses)))
}

// Misses lists the rows of the answer key that the last Grade found uncovered.
func (w *Workspace) Misses(ctx context.Context) (render.Grid, error) {
	return w.env.DB.Collect(ctx, "SELECT name AS path, iif(is_mandatory, 'yes', 'no') AS mandatory FROM inventory_coverage WHERE NOT is_covered")
}
