package cli

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

// app is what every command runs with.
type app struct {
	globals
	stdin   io.Reader
	stdout  io.Writer
	console *console.Console
	// now serves the whole run.
	now time.Time
	db  *store.DB
	// isStdoutNamed is true after "-o -".
	isStdoutNamed bool
	// namedRepos are those that --repo names.
	namedRepos []string
	// inputs are the files that this run reads, whether or not the database remembers them.
	inputs []string
}

func (a *app) configure(flags globals, parsed *kong.Context) {
	for _, flag := range parsed.Flags() {
		if flag.Name == "repo" {
			a.namedRepos = texts(flag.Target)
		}
	}
	a.globals, a.console.Quiet = flags, flags.Quiet
	if a.now = flags.Now.Time; a.now.IsZero() {
		a.now = time.Now()
	}
	a.DB = cmp.Or(a.DB, xdgPath("XDG_DATA_HOME", filepath.Join(".local", "share"), "calib.db"))
	a.DB = expandHome(a.DB)
	if a.isStdoutNamed = a.Output == "-"; a.isStdoutNamed {
		a.Output = ""
	}
}

// chooseFormat puts --format before the extension of -o, and that before a standing setting.
func (a *app) chooseFormat(parsed *kong.Context) error {
	if !isTyped(parsed, "format") {
		a.Format = cmp.Or(render.FormatOf(a.Output), a.Format)
	}
	if a.Format == "" && filepath.Ext(a.Output) != "" && !slices.Contains([]string{"report", "completion"}, parsed.Selected().Name) {
		return usageErrorf("cannot tell the format from the name %s; end it in .csv, .json, .jsonl, .md or .txt, or give --format", a.Output)
	}
	a.Format = cmp.Or(a.Format, render.Text)
	return nil
}

func (a *app) settings() store.Settings {
	return store.Settings{"now_us": a.now.UnixMicro(), "dedup": a.Dedup, "require_falsifiability": a.RequireFalsifiability}
}

// model returns nil for an empty command.
func (a *app) model(command string) (*model.Model, error) {
	return model.New(command, model.Limits{Jobs: int(a.Jobs), Timeout: time.Duration(a.ModelTimeout), Context: int(a.ModelContext)})
}

// readStdin returns all of standard input. On a terminal it returns nothing rather than wait.
func (a *app) readStdin(ctx context.Context) (text string, err error) {
	if console.IsTerminal(a.stdin) {
		return "", nil
	}
	done := make(chan error, 1)
	var read string
	go func() {
		var err error
		read, err = jsonl.ReadAll(a.stdin)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err := <-done:
		return read, err
	}
}
