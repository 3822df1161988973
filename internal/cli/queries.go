package cli

import (
	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/queries"
)

type queriesCmd struct {
	Name string `arg:"" optional:"" completes:"query" help:"The one to print."`
	All  bool   `help:"After the public views, list every other file."`
}

func (c *queriesCmd) Run(a *app) error {
	grid := render.Grid{Columns: []string{"subject", "name", "kind", "version", "purpose"}}
	row := func(q queries.Query) render.Row {
		return render.Row{q.Subject, q.Name, string(q.Kind), q.Version, q.Purpose}
	}
	if c.Name == "" {
		var others []render.Row
		for _, query := range queries.All() {
			if query.IsPublic {
				grid.Rows = append(grid.Rows, row(query))
			} else {
				others = append(others, row(query))
			}
		}
		if c.All {
			grid.Rows = append(grid.Rows, others...)
			return a.show(grid.Table(), "")
		}
		defer a.console.Notef("These are the public views. `calib queries --all` also lists the %d files behind them.", len(others))
		return a.show(grid.Table().Showing("name", "purpose"), "")
	}
	query, err := catalog.FindQuery(c.Name)
	if err != nil {
		return err
	}
	return a.output(func(p *page) {
		if a.Format == render.Text {
			p.print(query.SQL)
		} else {
			p.table(render.NewTable(append(grid.Columns, "sql"), append(row(query), query.SQL)))
		}
	})
}
