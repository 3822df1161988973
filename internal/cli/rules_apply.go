package cli

import (
	"context"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules"
)

type rulesApplyCmd struct {
	Proposal   string `arg:"" help:"The id that calibrate printed."`
	ApprovedBy string `required:"" placeholder:"NAME" help:"The person who saw the report and decided. It is recorded."`
	rules.Replies
}

func (c *rulesApplyCmd) Run(ctx context.Context, a *app, parent *rulesCmd) error {
	switch {
	case strings.TrimSpace(c.ApprovedBy) == "":
		return usageErrorf("--approved-by is empty; name the person who decided")
	case len(c.Global) > 0 && strings.TrimSpace(c.GlobalApprovedBy) == "":
		return usageErrorf("a global rule holds in every repository, so it takes a second confirmation; ask for that, then add --global-approved-by NAME")
	}
	return parent.within(ctx, a, a.open, func(w *rules.Workspace) error {
		proposal, err := w.Proposal(ctx, c.Proposal)
		if err != nil {
			return err
		}
		decisions, err := c.Decisions(proposal)
		if err != nil {
			return exitError{err, statusUsage}
		}
		o, err := w.Apply(ctx, proposal, c.ApprovedBy, decisions)
		if err != nil {
			return err
		}
		table := render.NewTable([]string{"proposal", "round", "rules_written", "pool_before", "pool_after", "another_round", "stop_reason"},
			render.Row{proposal.ID, o.Round, o.RulesWritten, o.PoolBefore, o.PoolAfter, o.StopReason == nil, render.Nullable(o.StopReason)})
		return a.summarise(table, o.Describe("Run `calib rules calibrate` for the next round."))
	})
}
