package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/verdicts"
)

type attributeCmd struct {
	ID                string   `arg:"" help:"A verdict's hash or run id, or a repair's hash or '#N'. A unique prefix will do."`
	Culprit           []string `xor:"word" required:"" sep:"none" placeholder:"SHA" help:"The repair mends this commit."`
	NotAFix           bool     `name:"not-a-fix" xor:"word" required:"" help:"The commit mends no fault."`
	Undo              bool     `xor:"word" required:"" help:"Take back what was said of the commit."`
	Wrong             bool     `xor:"word" required:"" help:"The verdict was wrong."`
	Cleared           bool     `xor:"word" required:"" help:"The verdict was right, whatever was blamed on it."`
	BadImplementation bool     `xor:"word" required:"" help:"What it passed turned out badly in a way that no fix reveals."`
	Why               string   `placeholder:"TEXT" help:"The reason."`
	Commit            string   `placeholder:"SHA" help:"The commit that shows it."`
	Confidence        string   `enum:"high,medium,low" default:"high" help:"How sure you are: high, medium or low."`
	histories
	attributing
}

func (c *attributeCmd) Run(ctx context.Context, a *app) error {
	if !c.Wrong && !c.Cleared && !c.BadImplementation {
		return c.correct(ctx, a)
	} else if len(c.Repo) > 0 {
		return usageErrorf("--repo goes with a repair; a verdict is named by its hash or run id alone")
	}
	env, err := a.create(ctx)
	if err != nil {
		return err
	}
	attribution := verdicts.Attribution{Falsified: !c.Cleared, Confidence: c.Confidence, Reasoning: c.Why, Commit: c.Commit}
	if c.BadImplementation {
		attribution.SignalType = verdicts.BadImplementation
	}
	record, err := catalog.Attribute(ctx, env, c.Attribution, c.ID, attribution)
	if err != nil {
		return err
	}
	before, after := record.Before, record.After
	effect := fmt.Sprintf("%s's Brier score goes from %s to %s.", record.Forecaster, before, after)
	if before.String() == after.String() {
		effect = fmt.Sprintf("%s's score does not change.", record.Forecaster)
	}
	return a.summarise(
		render.NewTable([]string{"id", "forecaster", "conclusion", "brier_before", "brier_after", "n_before", "n_after"},
			render.Row{record.ID, record.Forecaster, after.Conclusion, render.Nullable(before.Brier), render.Nullable(after.Brier), before.N, after.N}),
		fmt.Sprintf("%.12s is now %s. %s The next `calib score` logs it.", record.ID, after.Conclusion, effect))
}

func (c *attributeCmd) correct(ctx context.Context, a *app) error {
	if len(c.Culprit) > 1 {
		return usageErrorf("a correction names one culprit; give --culprit once")
	} else if c.Commit != "" {
		return usageErrorf("--commit goes with a verdict; name a repair's culprit with --culprit")
	}
	env, err := a.open(ctx)
	if err == nil {
		err = a.warnIfElsewhere(ctx)
	}
	if err != nil {
		return err
	}
	correction := history.Correction{Fix: catalog.Resolve(c.ID), Word: history.Culprit, Culprit: new(catalog.Resolve(cmp.Or(c.Culprit...))), Why: store.Null(c.Why)}
	if c.NotAFix {
		correction.Word, correction.Culprit = history.NotAFix, nil
	} else if c.Undo {
		correction.Word, correction.Culprit = history.Undo, nil
	}
	err = env.DB.With(ctx, c.settings(), func() error {
		correction, err = history.Correct(ctx, env, correction)
		return err
	})
	if err != nil {
		return err
	}
	if err := catalog.Update(ctx, env); err != nil {
		return err
	}
	return a.summarise(
		render.NewTable([]string{"fix", "word", "culprit"}, render.Row{correction.Fix, string(correction.Word), render.Nullable(correction.Culprit)}),
		correction.String())
}
