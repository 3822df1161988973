package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes"
)

type takesAddCmd struct {
	Claim  string  `arg:"" help:"The statement."`
	Page   string  `default:"notes" aliases:"slug,page-slug" placeholder:"SLUG" help:"The page that it belongs to (default: notes)."`
	Holder string  `default:"brain" aliases:"who" placeholder:"NAME" help:"Who believes it, such as people/mira (default: brain)."`
	Weight float64 `type:"share" default:"0.5" placeholder:"P" help:"The holder's confidence, from 0 to 1 (default: 0.5)."`
	Kind   string  `enum:"fact,take,bet,hunch" default:"take" help:"fact, take, bet or hunch."`
	Since  day     `aliases:"since-date" placeholder:"DATE" help:"When the belief began (default: today)."`
	Due    day     `aliases:"due-date" placeholder:"DATE" help:"When the holder says that it will happen."`
	Source string  `placeholder:"TEXT" help:"Where it was said."`
	classFlags
}

func (c *takesAddCmd) hasBlank() bool {
	return slices.ContainsFunc([]string{c.Claim, c.Page, c.Holder}, func(text string) bool { return strings.TrimSpace(text) == "" })
}

func (c *takesAddCmd) Run(ctx context.Context, a *app, parsed *kong.Context) error {
	if c.hasBlank() {
		return usageErrorf("a take needs a claim, a --page and a --holder; one of them is empty")
	}
	env, err := a.create(ctx)
	if err != nil {
		return err
	}
	added, err := takes.Add(ctx, env, c.Page, []takes.Take{{
		Identity: takes.Identity{Claim: strings.TrimSpace(c.Claim)}, Holder: c.Holder, Kind: c.Kind, Weight: c.Weight, IsWeightExact: isTyped(parsed, "weight"),
		SinceDate: c.Since.text, DueDate: c.Due.text,
		Source: store.Null(c.Source), Falsifiability: c.Falsifiability, FalsifiabilityCategory: c.Category,
	}})
	if err != nil {
		return err
	}
	if len(added) == 0 {
		return a.summarise(newTakes(nil), fmt.Sprintf("%s already holds that on %s; nothing was added", c.Holder, c.Page))
	}
	return a.summarise(newTakes(added), "added "+added[0].ID())
}

func newTakes(added []takes.Take) render.Table {
	grid := render.Grid{Columns: []string{"id", "claim", "holder", "weight", "falsifiability", "falsifiability_category"}}
	for _, take := range added {
		grid.Rows = append(grid.Rows, render.Row{
			take.ID(), take.Claim, take.Holder, take.Weight, render.Nullable(take.Falsifiability), render.Nullable(take.FalsifiabilityCategory),
		})
	}
	return grid.Table().Showing("id", "claim", "holder", "weight", "falsifiability_category:category")
}
