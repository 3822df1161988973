package cli

import (
	"context"

	"github.com/calib/calib/internal/takes"
	"github.com/calib/calib/queries"
)

type takesGateCmd struct{}

func (*takesGateCmd) Help() string {
	return `A take can be graded if it is a prediction with a falsifiability of 0.7 or more. One with no
falsifiability passes too, unless --require-falsifiability is given.`
}

func (*takesGateCmd) Run(ctx context.Context, a *app) error {
	if err := a.list(ctx, listing{query: queries.SQL("take_gate")}); err != nil {
		return err
	}
	return takes.Advise(ctx, a.env())
}
