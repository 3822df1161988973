package cli

import (
	"context"

	"github.com/calib/calib/internal/takes"
	"github.com/calib/calib/queries"
)

type takesGateCmd struct{}

func (*takesGateCmd) Run(ctx context.Context, a *app) error {
	if err := a.list(ctx, listing{query: queries.SQL("take_gate")}); err != nil {
		return err
	}
	return takes.Advise(ctx, a.env())
}
