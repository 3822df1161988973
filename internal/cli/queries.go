package cli

import (
	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/queries"
)

type queriesCmd struct {
	Name string `arg:"" optional:"" completes:"query" help:"The one to print."`
}

func (*queriesCmd) Help() string {
	return `A view is stored in the database, a query runs with "calib sql --query NAME", and a step fills tables.

Examples:

    calib queries
    calib queries walkback`
}

func (c *queriesCmd) Run(a *app) error {
	grid := render.Grid{Columns: []string{"subject", "name", "kind", "version", "purpose"}}
	row := func(q queries.Query) render.Row {
		return render.Row{q.Subject, q.Name, string(q.Kind), q.Version, q.Purpose}
	}
	if c.Name == "" {
		for _, query := range queries.All() {
			grid.Rows = append(grid.Rows, row(query))
		}
		return a.show(grid.Table(), "")
	}
	query, err := catalog.FindQuery(c.Name)
	if err != nil {
		return err
	}
	return a.output(func(p *page) {
		if p.isText() {
			p.print(query.SQL)
		} else {
			p.table(render.NewTable(append(grid.Columns, "sql"), append(row(query), query.SQL)))
		}
	})
}
