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

func (*advisoryCmd) Help() string {
	return `Prints one line for a skill whose Brier score is above 0.25 over five or more verdicts, and nothing
otherwise. It reads only the ledger's files and exits 0 whatever they hold, so a gate can call it.

Examples:

    calib advisory quality-gate
    calib advisory`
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
		if !p.isText() {
			p.table(grid.Table())
		}
	})
}
