package cli

import (
	"context"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

type rebuildCmd struct{}

func (*rebuildCmd) Help() string {
	return `It reads no file and no repository, and does not reconcile. An upgrade that needs it does it unasked.

Example:

    calib rebuild && calib status --check`
}

func (*rebuildCmd) Run(ctx context.Context, a *app) error {
	env, err := a.open(ctx)
	if err != nil {
		return err
	}
	if err := catalog.Rebuild(ctx, env.DB); err != nil {
		return err
	}
	events, err := store.One[int](ctx, env.DB, "SELECT coalesce(sum(last_event_id - first_event_id + 1), 0) FROM reads")
	if err != nil {
		return err
	}
	return a.summarise(render.NewTable([]string{"events"}, render.Row{events}), "rebuilt from "+render.Count(events, "event"))
}
