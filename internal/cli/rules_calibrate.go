package cli

import (
	"context"

	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules"
)

type rulesCalibrateCmd struct {
	Inventory string `placeholder:"FILE" help:"Known clutter, as for grade. The judge sees it from the repository's second pass on."`
}

func (c *rulesCalibrateCmd) Run(ctx context.Context, a *app, parent *rulesCmd) (err error) {
	var calibration rules.Calibration
	if calibration.Nominator, err = a.model(a.Model); err != nil {
		return err
	}
	if calibration.Judge, err = a.model(a.JudgeModel); err != nil {
		return err
	}
	if c.Inventory != "" {
		a.inputs = append(a.inputs, c.Inventory)
		if calibration.Inventory, err = rules.ReadInventory(c.Inventory); err != nil {
			return err
		}
	}
	return parent.within(ctx, a, a.create, func(w *rules.Workspace) error {
		for {
			if isOver, err := a.calibrateOnce(ctx, w, calibration); isOver || err != nil {
				return err
			}
		}
	})
}

func (a *app) calibrateOnce(ctx context.Context, w *rules.Workspace, calibration rules.Calibration) (isOver bool, err error) {
	proposal, err := w.Propose(ctx, calibration)
	if err != nil {
		return true, err
	}
	err = a.output(func(p *page) {
		if a.Format == render.Text {
			p.print(proposal.Report())
		} else {
			p.table(proposal.Table())
		}
	})
	if err != nil {
		return true, err
	}
	if advice := proposal.Advice(); advice != "" && a.Format != render.Text {
		a.console.Notef("%s", advice)
	}
	if proposal.IsEmpty() {
		if a.Format != render.Text {
			a.console.Notef("There is nothing to propose: no group of the files without a rule looks like clutter.")
		}
		return true, w.Conclude(ctx, proposal)
	}
	// Questions follow only a report that the person has in front of them.
	if !a.console.IsInteractive() || !console.IsTerminal(a.stdout) || a.Output != "" || a.Format != render.Text {
		a.console.Notef("Nothing is written yet. Show the report to a person, then pass on their decisions:")
		a.console.Notef("  calib rules apply %s --approved-by NAME --accept N --decline 'N=reason' --answer N=LIFETIME", proposal.ID)
		return true, nil
	}
	decisions, err := w.Interview(ctx, proposal, person())
	if err != nil {
		a.console.Show("\nNone of this round's decisions was written.")
		return true, err
	}
	outcome, err := w.Apply(ctx, proposal, person(), decisions)
	if err == nil {
		a.console.Show("\n" + render.Wrap(outcome.Describe("Another round follows."), "") + "\n")
	}
	return outcome.StopReason != nil, err
}
