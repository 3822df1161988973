package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

type exportCmd struct {
	Dir string `arg:"" help:"Where to write. It is created if need be, and files of the same names are replaced."`
	attributing
	settling
}

func (c *exportCmd) Run(ctx context.Context, a *app) error {
	style := render.Style{Format: a.Format, Raw: a.Raw}
	if style.Format == render.Text {
		style.Format = render.CSV
	}
	var files []catalog.Exported
	err := c.read(ctx, a, c.apply(store.Settings{}), func(db *store.DB) (err error) {
		files, err = a.outputs().Export(ctx, db, c.Dir, style)
		return err
	})
	if err != nil || a.Quiet {
		return err
	}
	return a.output(func(p *page) {
		listExported(p, files)
		if p.note(c.Attribution.Sentence()); !p.isForPeople() {
			c.noteRule(a)
		}
	})
}

// listExported tells a program of every file. A person sees the files that have rows, and then the names of the rest.
func listExported(p *page, files []catalog.Exported) {
	listed := render.Grid{Columns: []string{"file", "rows"}}
	var empty []string
	for _, file := range files {
		if file.Rows == 0 && p.isForPeople() {
			empty = append(empty, filepath.Base(file.Path))
		} else {
			listed.Rows = append(listed.Rows, render.Row{file.Path, file.Rows})
		}
	}
	if len(listed.Rows) > 0 {
		p.table(listed.Table())
	}
	if len(empty) > 0 {
		p.note(fmt.Sprintf("Written with no rows (%d of %d): %s.", len(empty), len(files), strings.Join(empty, ", ")))
	}
}
