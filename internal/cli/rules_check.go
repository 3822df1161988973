package cli

import (
	"context"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules"
)

type rulesCheckCmd struct {
	All bool `help:"In a table too, list the files that have no rule."`
}

func (c *rulesCheckCmd) Run(ctx context.Context, a *app, parent *rulesCmd) error {
	return parent.within(ctx, a, a.openMemory, func(w *rules.Workspace) error {
		if err := a.warnOfTrespasses(ctx, w); err != nil {
			return err
		}
		pool, err := w.PoolSize(ctx)
		if err != nil {
			return err
		}
		table, err := w.Check(ctx, c.All || !a.Format.IsForPeople())
		if err != nil {
			return err
		}
		table.Booleans, table.Optional = []string{"due", "extracts"}, []string{"glob", "lifetime", "due_on"}
		err = a.show(table.Showing("path", "glob", "lifetime", "due", "state"), "No file has a rule.")
		if pool > 0 {
			a.console.Notef("No rule covers %s; `calib rules calibrate` looks for clutter among them.", render.Count(pool, "file"))
		}
		return err
	})
}

func (a *app) warnOfTrespasses(ctx context.Context, w *rules.Workspace) error {
	trespasses, err := w.Trespasses(ctx)
	for _, trespass := range trespasses {
		a.console.Warnf("%v", trespass)
	}
	return err
}
