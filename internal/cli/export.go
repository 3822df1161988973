package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/calib/calib/internal/atomicfile"
	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/queries"
)

type exportCmd struct {
	Dir string `arg:"" help:"Where to write. It is created if need be, and files of the same names are replaced."`
}

func (*exportCmd) Help() string {
	return `Writes CSV unless --format says otherwise, from the database as the last "calib score" left it.

Examples:

    calib export out
    calib export out --format jsonl --dedup`
}

func (c *exportCmd) Run(ctx context.Context, a *app) error {
	format := a.Format
	if format == render.Text {
		format = render.CSV
	}
	written := render.Grid{Columns: []string{"file", "rows"}}
	err := a.read(ctx, func(db *store.DB) error {
		if err := os.MkdirAll(c.Dir, 0o755); err != nil {
			return fmt.Errorf("cannot export: %w; name a directory that can be written", err)
		}
		for _, export := range catalog.Exports() {
			style := render.Style{Format: cmp.Or(export.Format, format), Raw: a.Raw}
			path := filepath.Join(c.Dir, cmp.Or(export.File, export.Query)+style.Format.Extension())
			if slices.ContainsFunc(written.Rows, func(row render.Row) bool { return row[0] == path }) {
				continue
			}
			rows, err := writeExport(ctx, db, export, path, style)
			if err != nil {
				return err
			}
			written.Rows = append(written.Rows, render.Row{path, rows})
		}
		return nil
	})
	if err != nil || a.Quiet {
		return err
	}
	return a.show(written.Table(), "")
}

func writeExport(ctx context.Context, db *store.DB, e subject.Export, path string, style render.Style) (rows int, err error) {
	err = db.With(ctx, e.Settings, func() error {
		return atomicfile.Write(path, func(w io.Writer) error {
			table, err := db.Table(ctx, queries.SQL(e.Query))
			if err == nil {
				table.Booleans = e.Booleans
				rows, err = render.Write(w, table, style)
			}
			return err
		})
	})
	return rows, err
}
