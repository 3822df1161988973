package cli

import (
	"context"
	"path/filepath"

	"github.com/calib/calib/internal/ingest"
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
	ledger := string(c.Ledger)
	if ledger == "" {
		ledger, _ = verdicts.DefaultDir() // with no home there is no ledger, and so no advisory
	} else if filepath.Base(ledger) == verdicts.RunsFile {
		ledger = filepath.Dir(ledger)
	}
	env, err := a.openMemory(ctx)
	if err != nil {
		return err
	}
	advisories, err := verdicts.Open(ingest.Source{Path: ledger}).Advisories(ctx, env.DB, a.now)
	if err != nil {
		return err
	}
	grid := render.Grid{Columns: []string{"skill", "advisory"}}
	return a.output(func(p *page) {
		for _, advisory := range advisories {
			if c.Skill == "" || c.Skill == advisory.Skill {
				grid.Rows = append(grid.Rows, render.Row{render.Nullable(store.Null(advisory.Skill)), advisory.Text})
				p.line(advisory.Text)
			}
		}
		if !p.isText() {
			p.table(grid.Table())
		}
	})
}
