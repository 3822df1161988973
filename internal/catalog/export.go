package catalog

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/calib/calib/internal/atomicfile"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/queries"
)

// Exported is one file that Export wrote.
type Exported struct {
	Path string
	Rows int
}

// Export writes every subject's files to a directory. If one of them may not be written, none is.
func (o Outputs) Export(ctx context.Context, db *store.DB, dir string, style render.Style) ([]Exported, error) {
	var exports []subject.Export
	var paths []string
	for _, export := range Exports() {
		export.Format = cmp.Or(export.Format, style.Format)
		if path := filepath.Join(dir, cmp.Or(export.File, export.Query)+export.Format.Extension()); !slices.Contains(paths, path) {
			exports, paths = append(exports, export), append(paths, path)
		}
	}
	if err := o.Check(ctx, paths...); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("cannot export: %w; name a directory that can be written", err)
	}
	written := make([]Exported, len(paths))
	writeAll := func() (err error) {
		for i, export := range exports {
			written[i].Path, style.Format = paths[i], export.Format
			if written[i].Rows, err = writeExport(ctx, db, export, paths[i], style); err != nil {
				return err
			}
		}
		return nil
	}
	return written, db.Snapshot(ctx, func() error { return scoring.WithTally(ctx, db, writeAll) })
}

func writeExport(ctx context.Context, db *store.DB, e subject.Export, path string, style render.Style) (rows int, err error) {
	err = db.With(ctx, e.Settings, func() error {
		return atomicfile.Write(path, func(w io.Writer) error {
			table, err := exportedRows(ctx, db, e)
			if err == nil {
				table.Booleans = e.Booleans
				rows, err = render.Write(w, table, style)
			}
			return err
		})
	})
	return rows, err
}

func exportedRows(ctx context.Context, db *store.DB, e subject.Export) (render.Table, error) {
	if e.Read == nil {
		return db.Table(ctx, queries.SQL(e.Query))
	}
	grid, err := e.Read(ctx, db)
	return grid.Table(), err
}
