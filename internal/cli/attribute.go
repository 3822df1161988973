package cli

import (
	"context"
	"fmt"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/verdicts"
)

type attributeCmd struct {
	ID                string `arg:"" help:"The verdict's hash or run id, or a unique prefix of either."`
	Wrong             bool   `xor:"word" required:"" help:"The verdict was wrong."`
	Cleared           bool   `xor:"word" required:"" help:"The verdict was right, whatever was blamed on it."`
	BadImplementation bool   `xor:"word" required:"" help:"What it passed turned out badly in a way that no fix reveals."`
	Why               string `placeholder:"TEXT" help:"The reason."`
	Commit            string `placeholder:"SHA" help:"The commit that shows it."`
	Confidence        string `enum:"high,medium,low" default:"high" help:"How sure you are: high, medium or low."`
}

func (*attributeCmd) Help() string {
	return `Appends a line to the ledger's manual-attribution.jsonl. A person's word is final: no fix or
predicate changes it. The next "calib score" logs it.

Examples:

    calib attribute 4e9dfffd --cleared --why 'the fix was about logging'
    calib attribute 819f781d --wrong --commit 77aa01d`
}

func (c *attributeCmd) Run(ctx context.Context, a *app) error {
	env, err := a.create(ctx)
	if err != nil {
		return err
	}
	attribution := verdicts.Attribution{Falsified: !c.Cleared, Confidence: c.Confidence, Reasoning: c.Why, Commit: c.Commit}
	if c.BadImplementation {
		attribution.SignalType = verdicts.BadImplementation
	}
	record, err := catalog.Attribute(ctx, env, c.ID, attribution)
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
