package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/takes"
)

type takesClassifyCmd struct {
	Again bool `help:"Also redo the claims that another classifier has answered."`
}

func (*takesClassifyCmd) Help() string {
	return `Asks --model or, with none, uses built-in heuristics for English. Values in the input always win.

Examples:

    calib takes classify
    calib takes classify --model 'ollama run llama3.2' --again`
}

func (c *takesClassifyCmd) Run(ctx context.Context, a *app) error {
	m, err := a.model(a.Model)
	if err != nil {
		return err
	}
	env, err := a.open(ctx)
	if err != nil {
		return err
	}
	classes, err := takes.Classify(ctx, env, m, c.Again)
	if len(classes) == 0 && err != nil {
		return err
	}
	grid := render.Grid{Columns: []string{"claim", "falsifiability", "falsifiability_category", "classified_by"}}
	for _, class := range classes {
		grid.Rows = append(grid.Rows, render.Row{class.Claim, class.Falsifiability, class.Category, class.ClassifiedBy})
	}
	sentence := "No take lacks a class. With --again, the answers of other classifiers are replaced."
	if len(classes) > 0 {
		sentence = fmt.Sprintf("classified %s by %s; `calib takes gate` counts what can be graded", render.Count(len(classes), "claim"), classes[0].ClassifiedBy)
	}
	return errors.Join(a.summarise(grid.Table(), sentence), err)
}
