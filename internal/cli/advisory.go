package cli

import (
	"context"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/verdicts"
)

type advisoryCmd struct {
	Skill  string   `arg:"" optional:"" help:"The skill to warn about. Default: every skill, and a reminder if the scores are stale."`
	Ledger pathFlag `placeholder:"DIR" help:"The ledger's directory (default: the default ledger)."`
}

func (c *advisoryCmd) Run(ctx context.Context, a *app) error {
	env, err := a.openMemory(ctx)
	if err != nil {
		return err
	}
	advisories, err := verdicts.Advisories(ctx, env, string(c.Ledger), c.Skill)
	if err != nil {
		return err
	}
	grid := render.Grid{Columns: []string{"skill", "advisory"}}
	return a.output(func(p *page) {
		for _, advisory := range advisories {
			grid.Rows = append(grid.Rows, render.Row{render.Nullable(store.Null(advisory.Skill)), advisory.Text})
			p.line(advisory.Text)
		}
		if !p.isForPeople() {
			p.table(grid.Table())
		}
	})
}
