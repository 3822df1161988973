package rules

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules/rulebook"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// InventoryRow names a file, or a directory, that is known to be clutter.
type InventoryRow struct {
	Path      string `json:"path"`
	Mandatory bool   `json:"mandatory"`

	hasSlash bool
}

// ReadInventory reads an answer key. One bad row fails it, since a grade on the rest would mislead.
func ReadInventory(file string) (rows []InventoryRow, err error) {
	text, err := jsonl.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read the inventory: %w; check the path", err)
	}
	for reader := jsonl.NewReader(strings.NewReader(text)); ; {
		line, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		row, err := readInventoryRow(string(line.Text))
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, line.Number, err)
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf(`%s has no rows; write one like {"path": "logs/old.log", "mandatory": true} on each line`, file)
	}
	return rows, nil
}

func readInventoryRow(line string) (InventoryRow, error) {
	object, err := jsonl.ParseObject(line)
	if err != nil {
		return InventoryRow{}, err
	}
	r := jsonl.NewRecord(object)
	r.Require("path")
	written := strings.ReplaceAll(strings.TrimSpace(ingest.Value(r.Text("path"))), `\`, "/")
	row := InventoryRow{path.Clean(written), ingest.Value(r.Bool("mandatory")), strings.HasSuffix(written, "/")}
	if !filepath.IsLocal(row.Path) || row.Path == "." {
		r.Failf("%q is not inside the repository; write the path from its root", row.Path)
	}
	return row, r.Err()
}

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
	files, isVoid := slices.Clone(w.files), map[string]bool{}
	for _, row := range inventory {
		standsFor := w.filesBelow(row.Path)
		if len(standsFor) == 0 {
			isDir := w.isDirectory(row)
			if w.isRulebook(row.Path) || w.tree.IsIgnored(row.Path, isDir) {
				isVoid[row.Path] = true
				continue
			}
			// What has been cleaned away is graded by its name: a directory, as if it held one file.
			if standsFor = []string{row.Path}; isDir {
				standsFor[0] += "/*"
			}
			files = append(files, standsFor...)
		}
		for _, file := range standsFor {
			rows = append(rows, inventoryFile{row.Path, file, row.Mandatory})
		}
	}
	slices.Sort(files)
	if err := w.load(ctx, slices.Compact(files)); err != nil {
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
	return store.One[Grade](ctx, w.env.DB, queries.SQL("rule_grade"), sql.Named("void", len(isVoid)), sql.Named("trespasses", len(trespasses)))
}

// isDirectory tells what a row names. If that is gone, only its slash or a rule that claims it can tell.
func (w *Workspace) isDirectory(row InventoryRow) bool {
	if info, err := os.Lstat(filepath.Join(w.root(), row.Path)); err == nil {
		return info.IsDir()
	}
	return row.hasSlash || slices.ContainsFunc(slices.Concat(w.Project.Rules, w.Global.Rules), func(r rulebook.Rule) bool {
		dir, isClaim := r.Glob.Directory()
		return isClaim && dir.Matches(row.Path)
	})
}

// Misses lists the rows of the answer key that the last Grade found uncovered.
func (w *Workspace) Misses(ctx context.Context) (render.Grid, error) {
	return w.env.DB.Collect(ctx, "SELECT name AS path, iif(is_mandatory, 'yes', 'no') AS mandatory FROM inventory_coverage WHERE NOT is_covered")
}
