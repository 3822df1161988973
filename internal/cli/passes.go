package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/passes"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

type passesCmd struct {
	Paths []string `arg:"" optional:"" name:"path" help:"Workspaces, stores, event files, directories of them, and repositories."`
	All   bool     `help:"Report on all that is ingested, even inside a workspace."`
	attributing
}

func (c *passesCmd) Run(ctx context.Context, a *app) error {
	if c.All && len(c.Paths) > 0 {
		return usageErrorf("--all reads the database, so it takes no paths")
	}
	if err := c.load(ctx, a); err != nil {
		return err
	}
	var report passes.Report
	err := a.read(ctx, func(db *store.DB) (err error) {
		if err = c.Attribution.Apply(ctx, db); err == nil {
			report, err = passes.ReadReport(ctx, db)
		}
		return err
	})
	if err != nil {
		return err
	}
	if warning := report.Missing.Warning(); warning != "" {
		a.console.Warnf("%s", warning)
	}
	return a.output(func(p *page) {
		if why := report.WhyEmpty(); p.isForPeople() && why != "" {
			p.note(why)
		} else if why != "" {
			a.console.Notef("%s", why)
		}
		if p.style.Format == render.JSON {
			p.style.Format = render.JSONL // one object, not an array of one
		}
		if p.isForPeople() {
			writePasses(p, report)
		} else {
			p.table(report.Row(p.style.Format == render.JSONL))
		}
	})
}

// load leaves the run with a database that holds the events to report on.
func (c *passesCmd) load(ctx context.Context, a *app) error {
	if here, err := ingest.LocatePath("."); err == nil && len(c.Paths) == 0 && !c.All {
		if workspace, ok := passes.FindWorkspace(here); ok {
			c.Paths = []string{workspace}
		}
	}
	if len(c.Paths) > 0 {
		targets, err := catalog.PlanPasses(c.Paths)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(targets, func(t catalog.Target) bool { return t.Kind == "repo" }) {
			a.console.Notef("No repository was read, so reverts are not counted; name it too.")
		}
		return a.readInMemory(ctx, targets, true)
	}
	known, err := a.known(ctx)
	if err == nil && !slices.ContainsFunc(known, func(source ingest.Source) bool { return source.Kind == passes.Kind.Name }) {
		return errors.New("no Stella events were found: this is no Stella workspace, and none is ingested; run `calib passes PATH` or `calib ingest PATH` on one")
	} else if err != nil || c.All {
		return err
	}
	return a.warnIfElsewhere(ctx)
}

func writePasses(p *page, report passes.Report) {
	if report.VerdictsObserved == 0 {
		return
	}
	if report.WhyEmpty() == "" {
		p.note(fmt.Sprintf("%s in %s", render.Count(report.VerdictsObserved, "verdict"), render.Count(report.Sessions, "session")))
		p.table(passes.SideBySide(report.Cohorts).Table())
		if report.Cohorts[0].Passes > 0 {
			p.section("Unproven passes, by who graded them", passes.SideBySide(report.Graders))
		}
		p.note(fmt.Sprintf("Unreconciled: %s that no CI result or revert has reached; a commit that nobody reverted confirms nothing. Settled after their session: %d.",
			render.Count(report.UnreconciledPasses, "pass"), report.SettledByLateEvidence))
	}
	p.note(fmt.Sprintf("Unconfirmed rate: %s (%d of %s with a snapshot had no test result behind them; %d of those passed as unproven).",
		render.Percent(report.UncorroboratedRate), report.UncorroboratedVerdicts, render.Count(report.SnapshottedVerdicts, "verdict"), report.UnprovenPassesStandingAlone))
}
