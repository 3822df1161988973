package cli

import (
	"context"
	"errors"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules"
)

type rulesGradeCmd struct {
	Inventory string `required:"" placeholder:"FILE" help:"Known clutter: one {\"path\": …, \"mandatory\": true} on each line."`
}

func (c *rulesGradeCmd) Run(ctx context.Context, a *app, parent *rulesCmd) error {
	a.inputs = append(a.inputs, c.Inventory)
	inventory, err := rules.ReadInventory(c.Inventory)
	if err != nil {
		return err
	}
	return parent.within(ctx, a, a.openMemory, func(w *rules.Workspace) error {
		g, err := w.Grade(ctx, inventory)
		if err != nil {
			return err
		}
		misses, err := w.Misses(ctx)
		if err != nil {
			return err
		}
		err = a.output(func(p *page) {
			p.table(render.NewTable([]string{"passed", "rows", "covered", "recall", "void", "missed_mandatory", "rules_on_protected"},
				render.Row{g.Faults == nil, g.Rows, g.Covered, render.Nullable(g.Recall), g.Void, g.MissedMandatory, g.Trespasses}))
			p.section("Not covered by a deletion rule:", misses)
		})
		if err != nil || g.Faults == nil {
			return err
		}
		return errors.Join(a.warnOfTrespasses(ctx, w), checkFailedf("the pass fails: %s", *g.Faults))
	})
}
