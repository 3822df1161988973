package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes"
)

// ripeness picks the takes to grade.
type ripeness struct {
	holders
	IDs          []string `arg:"" optional:"" name:"id" help:"These takes, ripe or not. Default: the ripe ones, oldest first."`
	MinWeight    *float64 `type:"share" placeholder:"P" help:"A take is ripe from this weight (default: any for a bet or a stated probability, else 0.7),"`
	MinAgeMonths *uint    `aliases:"min-age" placeholder:"N" help:"once it is this many months old (default: 6)."`
	Limit        count    `default:"50" placeholder:"N" help:"At most this many (default: 50)."`
}

func (r ripeness) candidates(ctx context.Context, a *app) (found []takes.Candidate, err error) {
	err = r.read(ctx, a, func(db *store.DB) (err error) {
		if len(r.IDs) == 0 {
			found, err = takes.Ripeness{MinWeight: r.MinWeight, MinAgeMonths: r.MinAgeMonths}.Candidates(ctx, a.env())
		}
		for _, id := range r.IDs {
			take, err := findTake(ctx, db, id)
			if err != nil {
				return err
			}
			if !slices.ContainsFunc(found, func(other takes.Candidate) bool { return other.Identity == take.Identity }) {
				found = append(found, take)
			}
		}
		return err
	})
	return found, err
}

func (r ripeness) first(candidates []takes.Candidate) []takes.Candidate {
	return candidates[:min(len(candidates), int(r.Limit))]
}

type takesGradeCmd struct {
	ripeness
	Apply     bool     `aliases:"auto-apply" help:"Make a confident verdict the take's resolution."`
	Threshold *float64 `type:"share" placeholder:"P" help:"The confidence that --apply needs (default: 0.95)."`
}

func (c *takesGradeCmd) Run(ctx context.Context, a *app) error {
	judge, err := a.model(a.JudgeModel)
	if err != nil {
		return err
	} else if judge == nil && !a.console.IsInteractive() {
		return usageErrorf("grading needs a judge; give --judge-model CMD, run it on a terminal to grade by hand, or use `calib takes resolve`")
	}
	candidates, err := c.candidates(ctx, a)
	if err != nil {
		return err
	}
	if judge == nil {
		graded, err := takes.Interview(ctx, a.env(), person(), c.first(candidates))
		if graded > 0 {
			a.console.Notef("Graded %s. `calib takes score` counts them, and `calib takes resolve --force` corrects one.", render.Count(graded, "take"))
		}
		return err
	}
	grading := takes.Grading{Judge: judge, Limit: int(c.Limit), Apply: c.Apply, Threshold: c.Threshold}
	err = grading.Run(ctx, a.env(), candidates)
	grid := render.Grid{Columns: []string{"id", "verdict", "confidence", "applied", "reasoning", "outcome_date", "claim"}}
	for _, g := range grading.Graded {
		if g.IsClamped {
			a.console.Warnf("%s: the judge's confidence was outside 0..1; it is recorded as %v, and --apply passes it over", g.ID(), *g.Confidence)
		}
		grid.Rows = append(grid.Rows, render.Row{g.ID(), g.Verdict, render.Nullable(g.Confidence), g.IsApplied, g.Reasoning, render.Nullable(g.OutcomeDate), g.Claim})
	}
	if grading.Private > 0 {
		a.console.Notef("Not sent to the judge, since their pages are private: %s. Grade them by hand, with no --judge-model.", render.Count(grading.Private, "take"))
	}
	if grading.Unchanged > 0 {
		a.console.Notef("Not asked again, since the evidence is unchanged: %s. `calib explain ID` shows a take's last verdict.", render.Count(grading.Unchanged, "take"))
	}
	if slices.ContainsFunc(grading.Graded, func(g takes.Graded) bool { return !g.IsApplied && !g.IsUnreadable }) {
		a.console.Notef("A verdict that is not applied leaves its take pending; `calib takes resolve ID --accept` applies it.")
	}
	return errors.Join(a.report(grid.Table().Showing(grid.Columns[:5]...), len(grid.Rows)), err)
}
