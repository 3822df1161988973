package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/takes"
)

type takesClassifyCmd struct {
	ID string `arg:"" optional:"" help:"A take whose class you set or clear by hand."`
	classFlags
	Clear bool `help:"Drop the take's class, bar what its input says."`
	Again bool `help:"Also redo the claims that another classifier has answered."`
}

func (c *takesClassifyCmd) Validate() error {
	isSetting := c.Falsifiability != nil || c.Category != nil
	switch {
	case c.ID == "" && (isSetting || c.Clear):
		return errors.New("name the take whose class to set or clear")
	case c.ID != "" && (isSetting == c.Clear || c.Again):
		return errors.New("for one take, give either --clear, or --category and/or --falsifiability")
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
