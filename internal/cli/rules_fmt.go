package cli

import (
	"context"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules"
)

type rulesFmtCmd struct{ layer }

func (c *rulesFmtCmd) Run(ctx context.Context, a *app, parent *rulesCmd) error {
	return parent.within(ctx, a, a.openMemory, func(w *rules.Workspace) error {
		book := c.of(w)
		isChanged, err := w.Format(ctx, book)
		if err != nil {
			return err
		}
		sentence := book.Path + " is canonical already"
		if isChanged {
			sentence = "rewrote " + book.Path
		}
		return a.summarise(render.NewTable([]string{"path", "changed"}, render.Row{book.Path, isChanged}), sentence)
	})
}
