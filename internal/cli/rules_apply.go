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

func (*rulesApplyCmd) Help() string {
	return `The judge's rejections and consults are written too. A rule or consult that no flag names comes up
again in the next round. If a rulebook or the matching files have changed since the report, nothing is written.

Examples:

    calib rules apply 5e0c91ab --approved-by dana --accept-all
    calib rules apply 5e0c91ab --approved-by dana --accept 1,2 --decline '3=cited in the paper' --answer 4=keep`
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
