// Package cli is the command line: one file per command, with flags in, one call, and rows out.
package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/takes"
	"github.com/calib/calib/internal/watchdog"
)

// paceCollector lets a small heap grow fivefold between collections, but past 160 MiB only by half.
func paceCollector() {
	debug.SetGCPercent(400)
	for live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}; ; time.Sleep(100 * time.Millisecond) {
		metrics.Read(live)
		debug.SetMemoryLimit(max(160<<20, int64(live[0].Value.Uint64()*3/2)+16<<20)) // the runtime's own memory counts too
	}
}

// Main runs the process's command line and returns its exit status.
func Main() int {
	if os.Getenv("GOMEMLIMIT")+os.Getenv("GOGC") == "" {
		go paceCollector()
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
		kong.NamedMapper("path", kong.MapperFunc(decodePath)), kong.NamedMapper("share", kong.MapperFunc(decodeShare)),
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
	a.configure(cli.globals, parsed)
	if variable := killSwitch(parsed); variable != "" {
		if parsed.Selected().Name != "advisory" {
			a.console.Notef("%s=1, so `calib %s` did nothing", variable, parsed.Selected().Name)
		}
		return nil
	}
	if err := cmp.Or(resolvePeriods(parsed, a.now), a.guardOutputs(ctx, parsed), a.chooseFormat(parsed)); err != nil {
		return err
	}
	if strings.HasPrefix(parsed.Selected().Path(), "rules ") {
		return parsed.Run(a) // it may be halfway through changing a work tree
	}
	return watchdog.Run(ctx, grace, func() error { return parsed.Run(a) })
}

// grace is how long a command gets to stop by itself after a signal. Ending the process then is as safe as a kill.
const grace = 1500 * time.Millisecond

// release is set by the linker in release builds.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" && info.Main.Version != "" {
		return info.Main.Version
	}
	return release
}
