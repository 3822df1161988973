package cli

import (
	"context"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/render"
)

type rebuildCmd struct{}

func (*rebuildCmd) Run(ctx context.Context, a *app) error {
	env, err := a.open(ctx)
	if err != nil {
		return err
	}
	if err := catalog.Rebuild(ctx, env); err != nil {
		return err
	}
	events, err := catalog.CountEvents(ctx, env.DB)
	if err != nil {
		return err
	}
	return a.summarise(render.NewTable([]string{"events"}, render.Row{events}), "rebuilt from "+render.Count(events, "event"))
}
