package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/timestamp"
	"github.com/calib/calib/internal/verdicts"
)

type ingestCmd struct {
	Paths  []string `arg:"" optional:"" name:"path" help:"What to read. Default: every remembered source, the default ledger, and this repository."`
	As     *string  `enum:"repo,ledger,passes,takes,pages,forecasts" placeholder:"KIND" help:"Take each path for a repo, ledger, passes, takes, pages or forecasts."`
	Strict bool     `help:"Exit 1 if any line is set aside."`

	Ref        *string  `group:"Repositories (remembered):" placeholder:"REF" help:"The mainline (default: origin's default branch, main, master, HEAD)."`
	Name       []string `group:"Repositories (remembered):" sep:"none" placeholder:"NAME" help:"Another name that verdicts use for it. Repeatable."`
	FixPattern *string  `group:"Repositories (remembered):" placeholder:"REGEX" help:"Also take commits whose subject matches for fixes."`
	MergesOnly *bool    `group:"Repositories (remembered):" negatable:"" help:"Take only merges for fixes."`
	Blame      *bool    `group:"Repositories (remembered):" negatable:"" help:"Trace the lines that each fix changes, for culprits."`

	Falsification     pathFlag `group:"A lone file of verdicts (remembered):" placeholder:"FILE" help:"Where its falsification log is."`
	ManualAttribution pathFlag `group:"A lone file of verdicts (remembered):" placeholder:"FILE" help:"Where its manual lines are."`

	Probability []string `group:"Forecast files (remembered):" sep:"none" placeholder:"COLUMN" help:"The probabilities. Repeat it for one forecaster per column."`
	Outcome     string   `group:"Forecast files (remembered):" placeholder:"COLUMN" help:"What happened."`
	Forecaster  string   `group:"Forecast files (remembered):" placeholder:"COLUMN" help:"Who forecast."`
	Category    string   `group:"Forecast files (remembered):" placeholder:"COLUMN" help:"What about."`
	Date        string   `group:"Forecast files (remembered):" placeholder:"COLUMN" help:"When."`
	Percent     *bool    `group:"Forecast files (remembered):" negatable:"" help:"Read a bare 70 as 70%."`
	DateOrder   *string  `group:"Forecast files (remembered):" enum:"dmy,mdy" placeholder:"ORDER" help:"How to read 03/04/2026: dmy or mdy."`
}

func (*ingestCmd) Help() string {
	return `Each source is remembered, and only what is new is read. The kind is told from the content.

Examples:

    calib ingest                                  # this repository and the default ledger
    calib ingest ~/src/api ~/src/web ~/old-ledger
    calib ingest . --fix-pattern '^BUG-[0-9]+'
    calib ingest games.csv --probability elo --outcome won`
}

func (c *ingestCmd) Validate() error {
	if c.As != nil && len(c.Paths) == 0 {
		return errors.New("--as needs a path")
	}
	if _, err := regexp.Compile(ingest.Value(c.FixPattern)); err != nil {
		return fmt.Errorf("--fix-pattern: %w", err)
	}
	return nil
}

func (c *ingestCmd) request() catalog.Request {
	return catalog.Request{Paths: c.Paths, As: ingest.Value(c.As), Options: map[string]ingest.Options{
		"repo":   {Ref: c.Ref, Names: c.Name, FixPattern: c.FixPattern, MergesOnly: c.MergesOnly, Blame: c.Blame},
		"ledger": {Falsification: string(c.Falsification), ManualAttribution: string(c.ManualAttribution)},
		"forecasts": {Probability: c.Probability, Outcome: c.Outcome, Forecaster: c.Forecaster, Category: c.Category,
			Date: c.Date, Percent: c.Percent, DateOrder: timestamp.Order(ingest.Value(c.DateOrder))},
	}}
}

func (c *ingestCmd) Run(ctx context.Context, a *app) error {
	targets, err := a.plan(ctx, c.request())
	if err != nil {
		return err
	}
	results, err := a.ingest(ctx, targets)
	if err != nil {
		return err
	}
	if len(c.Paths) == 0 && !slices.ContainsFunc(targets, func(t catalog.Target) bool { return t.Kind != "repo" }) {
		dir, _ := verdicts.DefaultDir()
		a.console.Notef("No ledger was found at %s. Start one with `calib record`, or name yours: `calib ingest PATH`.", dir)
	}
	grid := render.Grid{Columns: []string{"kind", "path", "status", "new", "set_aside"}}
	for _, result := range results {
		grid.Rows = append(grid.Rows, render.Row{result.Kind, result.Path, result.Status, result.New, result.SetAside})
	}
	if err := a.summarise(grid.Table()); err != nil || !c.Strict {
		return err
	}
	return catalog.CheckStrictly(ctx, a.db, results)
}

func (a *app) plan(ctx context.Context, request catalog.Request) ([]catalog.Target, error) {
	known, err := a.known(ctx)
	if err != nil {
		return nil, err
	}
	targets, err := catalog.Plan(request, known)
	if errors.Is(err, catalog.ErrUnusedOptions) {
		return nil, exitError{err, statusUsage}
	}
	return targets, err
}

func (a *app) ingest(ctx context.Context, targets []catalog.Target) ([]catalog.Result, error) {
	env, err := a.create(ctx)
	if err != nil {
		return nil, err
	}
	results, err := catalog.Ingest(ctx, env, targets)
	if err != nil {
		return nil, err
	}
	return results, env.DB.Tx(ctx, func() error {
		_, err := env.DB.RecordRun(ctx, "ingest")
		return err
	})
}
