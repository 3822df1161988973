package cli

import (
	"context"
	"fmt"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/takes"
)

type takesRemoveCmd struct {
	ID string `arg:"" help:"The take's slug#row, or a unique prefix."`
}

func (c *takesRemoveCmd) Run(ctx context.Context, a *app) error {
	env, take, err := a.openTake(ctx, c.ID)
	if err != nil {
		return err
	}
	if err := takes.Remove(ctx, env, take.Identity); err != nil {
		return err
	}
	return a.summarise(render.NewTable([]string{"id", "claim"}, render.Row{take.ID(), take.Claim}), fmt.Sprintf("removed %s, %q", take.ID(), take.Claim))
}
