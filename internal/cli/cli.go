// Package cli is the command line: one file per command, with flags in, one call, and rows out.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/takes"
	"github.com/calib/calib/internal/watchdog"
)

type commands struct {
	globals

	Reviews    reviewsCmd    `cmd:"" group:"main" help:"Say which reviewers and review bots can be trusted."`
	Changes    changesCmd    `cmd:"" group:"main" help:"Say how often changes fail, by month, agent or author, or list those that did."`
	Culprits   culpritsCmd   `cmd:"" group:"main" help:"List the commit that each repair mended, or measure how well that is told."`
	Explain    explainCmd    `cmd:"" group:"main" help:"Show the evidence on one commit, pull request, verdict or take."`
	Attribute  attributeCmd  `cmd:"" group:"main" help:"Correct the blame for a repair, or say that a verdict was wrong or right."`
	Report     reportCmd     `cmd:"" group:"main" help:"Write one HTML page with every finding and chart."`
	Ingest     ingestCmd     `cmd:"" group:"scoring" help:"Read what is new in ledgers, repositories and other sources."`
	Score      scoreCmd      `cmd:"" group:"scoring" help:"Reconcile verdicts against later fixes, and print the scorecard."`
	Demo       demoCmd       `cmd:"" group:"scoring" help:"Make up a sample of every source, and score it."`
	Curve      curveCmd      `cmd:"" group:"subjects" help:"Draw the reliability curve."`
	Passes     passesCmd     `cmd:"" group:"subjects" help:"Report how often the coding agent Stella passed work that was wrong."`
	Takes      takesCmd      `cmd:"" group:"subjects" help:"Find, grade and score the claims in notes."`
	Rules      rulesCmd      `cmd:"" group:"subjects" help:"Calibrate the rules for how long a repository's files live, and clean by them."`
	Record     recordCmd     `cmd:"" group:"ledger" help:"Append a verdict to the ledger."`
	Advisory   advisoryCmd   `cmd:"" group:"ledger" help:"Warn about poorly calibrated skills."`
	Reconcile  reconcileCmd  `cmd:"" group:"ledger" help:"Stand in for Crucible's reconciler."`
	SQL        sqlCmd        `cmd:"" group:"data" name:"sql" help:"Run read-only SQL."`
	Queries    queriesCmd    `cmd:"" group:"data" help:"List the shipped views and queries, or print one."`
	Export     exportCmd     `cmd:"" group:"data" help:"Write every scorecard, and the rows behind them, to a directory."`
	Status     statusCmd     `cmd:"" group:"data" help:"Show sources, counts, lines set aside and last runs."`
	Forget     forgetCmd     `cmd:"" group:"data" help:"Drop a source and all that was read from it."`
	Rebuild    rebuildCmd    `cmd:"" group:"data" help:"Derive the typed tables again from the stored events."`
	Completion completionCmd `cmd:"" group:"shell" help:"Print a script that completes calib's commands in bash, zsh or fish."`
}

var groups = kong.Groups{
	"main":     "What went wrong, and who saw it coming:",
	"scoring":  "Keeping score over time:",
	"shell":    "The shell:",
	"ledger":   "Verdict ledgers:",
	"subjects": "More analyses:",
	"data":     "The database:",
	"global":   "Flags of every command:",
	"filter":   "Filters:",
}

const description = `How often were we wrong, and how sure did we sound?

Run "calib reviews" or "calib changes" in a git repository, or start with "calib demo".`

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
	err := app.run(ctx, args)
	if !errors.Is(err, watchdog.ErrAbandoned) {
		err = errors.Join(err, app.close())
	}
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
	} else if errors.Is(err, catalog.ErrOverwrite) {
		return statusUsage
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
		kong.Help(printHelp),
		kong.BindTo(ctx, (*context.Context)(nil)))
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	} else if args[0] == completeCommand && len(args) > 1 {
		return complete(a.stdout, parser.Model.Node, args[1:])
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
	a.configure(cli.globals)
	countBack(parsed, a.now)
	if variable := killSwitch(parsed); variable != "" {
		if parsed.Selected().Name != "advisory" {
			a.console.Notef("%s=1, so `calib %s` did nothing", variable, parsed.Selected().Name)
		}
		return nil
	}
	if err := cmp.Or(a.guardOutputs(ctx, parsed), a.chooseFormat(parsed)); err != nil {
		return err
	}
	if strings.HasPrefix(parsed.Selected().Path(), "rules ") {
		return parsed.Run(a) // it may be halfway through changing a work tree
	}
	return watchdog.Run(ctx, grace, func() error { return parsed.Run(a) })
}

// grace is how long a command gets to stop by itself after a signal. Ending the process then is as safe as a kill.
const grace = 1500 * time.Millisecond
