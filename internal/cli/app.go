package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/ingest"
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
	// inputs are the files that this run reads, whether or not the database remembers them.
	inputs []string
}

func (a *app) configure(flags globals) {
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

// open opens the database, which must exist.
func (a *app) open(ctx context.Context) (ingest.Env, error) { return a.openFile(ctx, false) }

// create opens the database, making it if need be.
func (a *app) create(ctx context.Context) (ingest.Env, error) { return a.openFile(ctx, true) }

func (a *app) openFile(ctx context.Context, create bool) (ingest.Env, error) {
	if a.db != nil {
		return a.env(), nil
	}
	if a.DB == "" {
		return ingest.Env{}, errors.New("HOME is not set, so the database has no default place; give --db FILE")
	}
	db, err := store.Open(ctx, a.DB, store.Options{Create: create, Derivation: catalog.Derivation(), OnWait: func() {
		a.console.Notef("waiting for another process that is using %s", a.DB)
	}})
	return a.adopt(ctx, db, err)
}

// openMemory gives the run an empty database that leaves nothing behind.
func (a *app) openMemory(ctx context.Context) (ingest.Env, error) {
	db, err := store.OpenMemory(ctx)
	return a.adopt(ctx, db, err)
}

// glance reads targets into a database in memory, in place of the user's, and asks nothing of the network.
func (a *app) glance(ctx context.Context, targets []catalog.Target, isMessagesOnly bool) error {
	if err := a.close(); err != nil {
		return err
	}
	env, err := a.openMemory(ctx)
	if err != nil {
		return err
	}
	env.Offline, env.MessagesOnly = true, isMessagesOnly
	if err := catalog.Glance(ctx, env, targets); err != nil {
		return err
	}
	read, err := catalog.FilesRead(ctx, env.DB)
	a.inputs = append(a.inputs, read...)
	return err
}

func (a *app) adopt(ctx context.Context, db *store.DB, err error) (ingest.Env, error) {
	if err != nil {
		return ingest.Env{}, err
	}
	a.db = db
	if err := catalog.Refresh(ctx, db); err != nil {
		return ingest.Env{}, err
	}
	return a.env(), db.Set(ctx, a.settings())
}

func (a *app) env() ingest.Env {
	return ingest.Env{DB: a.db, Console: a.console, Now: a.now, Offline: a.Offline}
}

// read opens the database and runs work on one state of it.
func (a *app) read(ctx context.Context, work func(*store.DB) error) error {
	env, err := a.open(ctx)
	if err != nil {
		return err
	}
	return env.DB.Snapshot(ctx, func() error { return work(env.DB) })
}

// known lists the remembered sources, without creating a database.
func (a *app) known(ctx context.Context) ([]ingest.Source, error) {
	env, err := a.open(ctx)
	if errors.Is(err, store.ErrMissing) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return ingest.Sources(ctx, env.DB)
}

func (a *app) close() error {
	if a.db == nil {
		return nil
	}
	db := a.db
	a.db = nil
	return db.Close()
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
