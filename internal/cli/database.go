package cli

import (
	"context"
	"errors"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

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
	db, err := store.Open(ctx, a.DB, store.Options{
		Create: create, Derivation: catalog.Derivation(),
		OnWait: func() { a.console.Notef("waiting for another process that is using %s", a.DB) }, Warnf: a.console.Warnf,
	})
	return a.adopt(ctx, db, err)
}

// openMemory gives the run an empty database that leaves nothing behind.
func (a *app) openMemory(ctx context.Context) (ingest.Env, error) {
	db, err := store.OpenMemory(ctx)
	return a.adopt(ctx, db, err)
}

// readInMemory reads targets into a database in memory, in place of the user's, and asks nothing of the network.
func (a *app) readInMemory(ctx context.Context, targets []catalog.Target, isMessagesOnly bool) error {
	if err := a.close(); err != nil {
		return err
	}
	env, err := a.openMemory(ctx)
	if err != nil {
		return err
	}
	env.Offline, env.MessagesOnly = true, isMessagesOnly
	if err := catalog.ReadInMemory(ctx, env, targets); err != nil {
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
	if err := catalog.Refresh(ctx, a.env()); err != nil {
		return ingest.Env{}, err
	}
	return a.env(), db.Set(ctx, a.settings())
}

func (a *app) env() ingest.Env {
	return ingest.Env{DB: a.db, Console: a.console, Now: a.now, Offline: a.Offline, Guard: catalog.Outputs{Database: a.DB, Open: a.db}.Guard}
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
