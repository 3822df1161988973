package catalog

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
)

// OnEvidenceCopy gives work a copy of the database in which evidence has replaced walkback. A user's SQL runs on
// a connection of its own, which would not see a transaction that is never committed.
func OnEvidenceCopy(ctx context.Context, env ingest.Env, settings store.Settings, work func(*store.DB) error) (err error) {
	dir, err := os.MkdirTemp("", "calib-evidence-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	path := filepath.Join(dir, "calib.db")
	if err := env.DB.Exec(ctx, "VACUUM main INTO ?", path); err != nil {
		return err
	}
	if env.DB, err = store.Open(ctx, path, store.Options{Derivation: Derivation()}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, env.DB.Close()) }()
	if err := env.DB.Set(ctx, settings); err != nil {
		return err
	}
	if err := env.DB.Tx(ctx, func() error { return scoring.BlameByEvidence(ctx, env) }); err != nil {
		return err
	}
	return work(env.DB)
}
