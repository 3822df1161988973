package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes"
)

type takesResolveCmd struct {
	ID          string   `arg:"" help:"The take's slug#row, or a unique prefix."`
	Result      *string  `arg:"" optional:"" enum:"${qualities},pending" name:"quality" help:"One of ${qualities}. With --force, pending takes back a resolution that was made here."`
	Quality     *string  `hidden:"" enum:"${qualities}"`
	Accept      bool     `help:"Take the judge's last verdict instead."`
	OutcomeDate day      `placeholder:"DATE" help:"When the event happened."`
	Evidence    string   `aliases:"why,source" placeholder:"TEXT" help:"What shows it."`
	Value       *float64 `placeholder:"NUMBER" help:"A measured result."`
	Unit        string   `placeholder:"UNIT" help:"Its unit, such as usd, pct or count."`
	By          string   `placeholder:"NAME" help:"Who graded it (default: you)."`
	Force       bool     `help:"Replace an existing resolution."`
}

func (c *takesResolveCmd) Run(ctx context.Context, a *app) error {
	quality := cmp.Or(c.Result, c.Quality)
	if c.Accept == (quality != nil) {
		return usageErrorf("give either a quality (%s) or --accept", strings.Join(takes.Qualities, ", "))
	}
	env, take, err := a.openTake(ctx, c.ID)
	if err != nil {
		return err
	}
	result, err := takes.Grade(ctx, env, take.Identity, takes.Resolution{
		ResolvedQuality: quality, ResolvedSource: store.Null(c.Evidence), ResolvedBy: new(cmp.Or(c.By, person())),
		ResolvedValue: c.Value, ResolvedUnit: store.Null(c.Unit), OutcomeDate: c.OutcomeDate.text,
	}, c.Force)
	if err != nil {
		return err
	}
	sentence := fmt.Sprintf("%s is resolved as %s", take.ID(), result)
	if result == takes.Pending {
		sentence = take.ID() + " is as its source has it again"
	}
	return a.summarise(render.NewTable([]string{"id", "resolved_quality"}, render.Row{take.ID(), result}), sentence)
}

func (c *takesResolveCmd) Validate() error {
	if value := ingest.Value(c.Value); math.IsNaN(value) || math.IsInf(value, 0) {
		return errors.New("--value must be a finite number")
	}
	return nil
}
