package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/takes"
)

type takesClassifyCmd struct {
	ID string `arg:"" optional:"" help:"A take whose class you set or clear by hand."`
	classFlags
	Clear bool `help:"Drop the take's class, bar what its input says."`
	Again bool `help:"Also redo the claims that another classifier has answered."`
}

func (*takesClassifyCmd) Help() string {
	return `Asks --model or, with none, uses built-in heuristics for English. It sends the model the claims and
nothing else. A guess never overrules the input or a person, and never shuts out a bet.

Examples:

    calib takes classify
    calib takes classify --model 'ollama run llama3.2' --again
    calib takes classify 'notes#3' --category market_call --falsifiability 0.9
    calib takes classify 'notes#3' --clear`
}

func (c *takesClassifyCmd) Validate() error {
	isSetting := c.Falsifiability != nil || c.Category != nil
	switch {
	case c.ID == "" && (isSetting || c.Clear):
		return errors.New("name the take whose class to set or clear")
	case c.ID != "" && (isSetting == c.Clear || c.Again):
		return errors.New("for one take, give either --clear, or --category and/or --falsifiability")
	case !ingest.IsProbability(ingest.Value(c.Falsifiability)):
		return errors.New("--falsifiability lies in 0..1; write 80% as 0.8")
	}
	return nil
}

var classColumns = []string{"claim", "falsifiability", "falsifiability_category", "classified_by"}

func classRow(claim string, falsifiability *float64, category, classifier *string) render.Row {
	return render.Row{claim, render.Nullable(falsifiability), render.Nullable(category), render.Nullable(classifier)}
}

func (c *takesClassifyCmd) byHand(ctx context.Context, a *app) error {
	env, take, err := a.openTake(ctx, c.ID)
	if err != nil {
		return err
	}
	var now takes.Standing
	if c.Clear {
		now, err = takes.ClearClass(ctx, env, take.Identity)
	} else {
		now, err = takes.SetClass(ctx, env, take.Identity, c.Falsifiability, c.Category, person())
	}
	if err != nil {
		return err
	}
	return a.summarise(render.NewTable(classColumns, classRow(take.Claim, now.Falsifiability, now.Category, now.ClassifiedBy)), take.ID()+" "+now.String())
}

func (c *takesClassifyCmd) Run(ctx context.Context, a *app) error {
	if c.ID != "" {
		return c.byHand(ctx, a)
	}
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
	grid := render.Grid{Columns: classColumns}
	for _, class := range classes {
		grid.Rows = append(grid.Rows, classRow(class.Claim, class.Falsifiability, class.Category, class.ClassifiedBy))
	}
	sentence := "No take lacks a class. With --again, the answers of other classifiers are replaced."
	if len(classes) > 0 {
		sentence = fmt.Sprintf("classified %s by %s; `calib takes gate` counts what can be graded", render.Count(len(classes), "claim"), *classes[0].ClassifiedBy)
	}
	return errors.Join(a.summarise(grid.Table(), sentence), err)
}
