// Package cli is the command line: one file per command, with flags in, one call, and rows out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/takes"
)

type commands struct {
	globals

	Ingest    ingestCmd    `cmd:"" group:"main" help:"Read what is new in ledgers, repositories and other sources."`
	Score     scoreCmd     `cmd:"" group:"main" help:"Reconcile verdicts against later fixes, and print the scorecard."`
	Explain   explainCmd   `cmd:"" group:"main" help:"Show one verdict or take, its evidence and its part in the score."`
	Curve     curveCmd     `cmd:"" group:"main" help:"Draw the reliability curve."`
	Report    reportCmd    `cmd:"" group:"main" help:"Write one HTML page with every scorecard and chart."`
	Demo      demoCmd      `cmd:"" group:"main" help:"Make up a sample of every source, and score it."`
	Record    recordCmd    `cmd:"" group:"ledger" help:"Append a verdict to the ledger."`
	Attribute attributeCmd `cmd:"" group:"ledger" help:"Say that a verdict was wrong, or clear it."`
	Advisory  advisoryCmd  `cmd:"" group:"ledger" help:"Warn about poorly calibrated skills."`
	Reconcile reconcileCmd `cmd:"" group:"ledger" help:"Stand in for Crucible's reconciler."`
	Changes   changesCmd   `cmd:"" group:"subjects" help:"Give failure rates from git alone."`
	Culprits  culpritsCmd  `cmd:"" group:"subjects" help:"List the commit that each fix repaired, or measure how well that is told."`
	Passes    passesCmd    `cmd:"" group:"subjects" help:"Report how often the coding agent Stella passed work that was wrong."`
	Takes     takesCmd     `cmd:"" group:"subjects" help:"Find, grade and score the claims in notes."`
	Rules     rulesCmd     `cmd:"" group:"subjects" help:"Calibrate the rules for how long a repository's files live, and clean by them."`
	SQL       sqlCmd       `cmd:"" group:"data" name:"sql" help:"Run read-only SQL."`
	Queries   queriesCmd   `cmd:"" group:"data" help:"List the shipped views and queries, or print one."`
	Export    exportCmd    `cmd:"" group:"data" help:"Write every scorecard, and the rows behind them, to a directory."`
	Status    statusCmd    `cmd:"" group:"data" help:"Show sources, counts, lines set aside and last runs."`
	Forget    forgetCmd    `cmd:"" group:"data" help:"Drop a source and all that was read from it."`
	Rebuild   rebuildCmd   `cmd:"" group:"data" help:"Derive the typed tables again from the stored events."`
}

var groups = kong.Groups{
	"main":     "Scoring:",
	"ledger":   "Verdict ledgers:",
	"subjects": "Other subjects:",
	"data":     "The database:",
	"global":   "Flags of every command:",
	"filter":   "Filters:",
}

const description = `How often were we wrong, and how sure did we sound?

Start with "calib demo", then run "calib ingest && calib score" in a repository.`

// Exit statuses.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusCheckFailed = 3
	statusInterrupted = 130
)

// exitError is a failure with a status of its own.
type exitError struct {
	error
	status int
}

func usageErrorf(format string, args ...any) error {
	return exitError{fmt.Errorf(format, args...), statusUsage}
}

func checkFailedf(format string, args ...any) error {
	return exitError{fmt.Errorf(format, args...), statusCheckFailed}
}

// softMemoryLimit makes the collector work harder during a large load instead of doubling the heap.
const softMemoryLimit = 160 << 20

// Main runs the process's command line and returns its exit status.
func Main() int {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softMemoryLimit)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	return Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// Run runs a command line and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := &app{stdin: stdin, stdout: stdout, console: console.New(stdin, stderr)}
	err := errors.Join(app.run(ctx, args), app.close())
	if err == nil {
		return 0
	}
	if ctx.Err() != nil {
		app.console.Sayf("calib: interrupted; what had finished is kept")
		return statusInterrupted
	}
	for _, failure := range flatten(err) {
		app.console.Sayf("calib: %v", failure)
	}
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.status
	}
	return statusFailed
}

// flatten separates errors that were joined, so that each gets a line.
func flatten(err error) []error {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok || !strings.HasPrefix(err.Error()+"\n", joined.Unwrap()[0].Error()+"\n") {
		return []error{err}
	}
	var all []error
	for _, part := range joined.Unwrap() {
		all = append(all, flatten(part)...)
	}
	return all
}

func (a *app) run(ctx context.Context, args []string) error {
	cli := commands{Ingest: newIngestCmd()}
	var settings settingsResolver
	hasExited := false
	parser, err := kong.New(&cli, kong.Name("calib"), kong.Description(description), groups,
		kong.Writers(a.stdout, a.stdout), kong.Exit(func(int) { hasExited = true }),
		kong.Resolvers(&settings), kong.Vars{
			"version": "calib " + version(), "kinds": strings.Join(kindNames(), ", "),
			"categories": strings.Join(takes.Categories, ", "), "qualities": strings.Join(takes.Qualities, ", "),
		},
		kong.NamedMapper("path", kong.MapperFunc(decodePath)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true, FlagsLast: true, WrapUpperBound: 100}),
		kong.BindTo(ctx, (*context.Context)(nil)))
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	parsed, err := parser.Parse(args)
	switch {
	case hasExited:
		return nil
	case settings.err != nil:
		return exitError{settings.err, statusUsage}
	case err != nil:
		return usageErrorf("%w%s", err, settings.hint(err))
	}
	if err := a.configure(cli.globals, parsed); err != nil {
		return err
	}
	if variable := killSwitch(parsed); variable != "" {
		if parsed.Selected().Name != "advisory" {
			a.console.Notef("%s=1, so `calib %s` did nothing", variable, parsed.Selected().Name)
		}
		return nil
	}
	return parsed.Run(a)
}
