package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/verdicts"
)

type reconcileCmd struct {
	reconciling
	Ledger            pathFlag `placeholder:"FILE" help:"The verdicts (default: runs.jsonl in the default ledger)."`
	Falsification     pathFlag `placeholder:"FILE" help:"The falsification log (default: in the default ledger)."`
	ManualAttribution pathFlag `placeholder:"FILE" help:"The manual lines (default: in the default ledger)."`
	BrierOut          pathFlag `placeholder:"FILE" help:"The rolling scores (default: in the default ledger)."`
}

func (c *reconcileCmd) Run(ctx context.Context, a *app) error {
	known, err := a.known(ctx)
	if err != nil {
		return err
	}
	reconciler, err := catalog.PlanReconciler(verdicts.Places{Runs: string(c.Ledger), Options: verdicts.Options{
		Falsification: string(c.Falsification), ManualAttribution: string(c.ManualAttribution), BrierOut: string(c.BrierOut),
	}}, known)
	if err != nil {
		return err
	}
	how, open := c.how(a), a.create
	if !how.Write && a.db == nil {
		open = a.openMemory
	}
	env, err := open(ctx)
	if err != nil {
		return err
	}
	summaries, err := reconciler.Run(ctx, env, how)
	if err != nil {
		return err
	}
	if len(summaries) == 0 {
		a.console.Notef("There is no ledger to reconcile. Start one with `calib record`, or name yours with --ledger.")
	}
	grid := render.Grid{Columns: []string{"ledger", "candidates", "lines_added", "manual", "walkback", "predicates", "skills_scored", "threshold"}}
	var sentences []string
	for _, s := range summaries {
		grid.Rows = append(grid.Rows, render.Row{s.Ledger, s.Candidates, s.Lines(), s.Manual, s.Walkback, s.Predicate, s.Skills, render.Nullable(s.Thresholds)})
		sentences = append(sentences, describeSummary(s, how.Write))
	}
	return a.summarise(grid.Table(), sentences...)
}

func describeSummary(s verdicts.Summary, isKept bool) string {
	added := "added"
	if !isKept {
		added = "not added in this dry run"
	}
	return fmt.Sprintf("%s: %s, %s %s, %s fired, %s scored, cross-cut threshold %s", s.Ledger,
		render.Count(s.Candidates, "candidate"), render.Count(s.Lines(), "line"), added,
		render.Count(s.Predicate, "predicate"), render.Count(s.Skills, "skill"),
		cmp.Or(ingest.Value(s.Thresholds), "unmeasured: no repository is ingested"))
}
