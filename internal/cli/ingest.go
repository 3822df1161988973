package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/verdicts"
)

type ingestCmd struct {
	Paths  []string `arg:"" optional:"" name:"path" help:"What to read; - is standard input. Default: every remembered source, the default ledger, and this repository."`
	As     *string  `enum:"${kinds}" placeholder:"KIND" help:"Take each path for one of: ${kinds}."`
	Strict bool     `help:"Exit 1 if any line is set aside."`

	// Plugins hold each kind's options, and flags the same by the kind's name.
	kong.Plugins
	flags map[string]ingest.Flags
}

func newIngestCmd() ingestCmd {
	c := ingestCmd{flags: map[string]ingest.Flags{}}
	for _, kind := range catalog.Kinds() {
		if kind.Flags != nil {
			c.flags[kind.Name] = kind.Flags()
			c.Plugins = append(c.Plugins, c.flags[kind.Name])
		}
	}
	return c
}

func kindNames() (names []string) {
	for _, kind := range catalog.Kinds() {
		names = append(names, kind.Name)
	}
	return names
}

func (c *ingestCmd) Validate() error {
	if c.As != nil && len(c.Paths) == 0 {
		return errors.New("--as needs a path")
	}
	if i := slices.Index(c.Paths, catalog.Stdin); i >= 0 && slices.Contains(c.Paths[i+1:], catalog.Stdin) {
		return errors.New("standard input can be read only once")
	}
	for _, flags := range c.flags {
		if err := flags.Check(); err != nil {
			return err
		}
	}
	return nil
}

func (c *ingestCmd) request() catalog.Request {
	request := catalog.Request{Paths: slices.Clone(c.Paths), As: ingest.Value(c.As), Options: map[string]ingest.Options{}}
	for kind, flags := range c.flags {
		request.Options[kind] = ingest.Given(flags)
	}
	return request
}

func (c *ingestCmd) Run(ctx context.Context, a *app) error {
	request := c.request()
	if i := slices.Index(request.Paths, catalog.Stdin); i >= 0 {
		piped, err := a.receive(ctx, request)
		if err != nil {
			return err
		}
		defer a.reject(ctx, piped)
		request.Paths[i] = piped
	}
	targets, err := a.plan(ctx, request)
	if err != nil {
		return err
	}
	results, err := a.ingest(ctx, targets)
	if err != nil {
		return err
	}
	if len(c.Paths) == 0 && catalog.HasOnlyHistories(targets) {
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

// receive saves standard input to a file.
func (a *app) receive(ctx context.Context, request catalog.Request) (string, error) {
	if console.IsTerminal(a.stdin) {
		return "", usageErrorf("- reads standard input, which is a terminal; pipe something in, or name a file")
	}
	known, err := a.known(ctx)
	if err != nil {
		return "", err
	}
	return catalog.SpoolOf(a.DB).Receive(a.stdin, request, known, a.console)
}

// reject removes what was piped in, if it was refused.
func (a *app) reject(ctx context.Context, piped string) {
	if known, err := a.known(context.WithoutCancel(ctx)); err == nil {
		catalog.SpoolOf(a.DB).Reject(piped, known)
	}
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
	return catalog.RecordIngest(ctx, env, targets)
}
