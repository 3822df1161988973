package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

// openHistory makes sure that the run has a repository: those that are ingested or else, in memory, the working directory's.
func (a *app) openHistory(ctx context.Context) error {
	known, err := a.known(ctx)
	if err != nil || catalog.HasRepo(known) {
		return err
	}
	here, isInRepo, err := catalog.HereIfUnknown(ctx, nil)
	if err != nil || !isInRepo {
		return cmp.Or(err, errors.New("no repository is ingested, and this directory is in none; run `calib ingest PATH`"))
	}
	a.console.Notef("No repository is ingested, so %s is read in memory; after `calib ingest`, later runs read only what is new.", here.Path)
	return a.readInMemory(ctx, append(catalog.ReviewSources(known), here), false)
}

// readHereIfEmpty reads the working directory's repository in memory if nothing at all is ingested.
func (a *app) readHereIfEmpty(ctx context.Context) error {
	known, err := a.known(ctx)
	if _, isInRepo := catalog.WorkTree(); err != nil || len(known) > 0 || !isInRepo || a.db != nil {
		return err
	}
	return a.openHistory(ctx)
}

// warnIfElsewhere keeps an answer about other repositories from passing for one about the clone that the user is in.
func (a *app) warnIfElsewhere(ctx context.Context) error {
	names, err := store.Select[string](ctx, a.db, "SELECT DISTINCT name FROM repos ORDER BY name")
	if err != nil || len(names) == 0 || len(a.namedRepos) > 0 {
		return err
	}
	here, isUnknown, err := catalog.HereIfUnknown(ctx, a.db)
	if isUnknown && !catalog.IsHome(here.Path) {
		a.console.Warnf("%s is not ingested, so this is about %s; `calib ingest %s` adds it",
			here.Path, render.Shorten(strings.Join(names, ", "), 100), render.ShellQuote(here.Path))
	}
	return err
}

// workingRepo is the repository that the user is in. Its source has no ID if it is not ingested.
type workingRepo struct {
	workTree string
	target   catalog.Target
	source   ingest.Source
	known    []ingest.Source
}

func (a *app) findHere(ctx context.Context) (here workingRepo, err error) {
	var isInRepo bool
	if here.target, isInRepo, err = catalog.HereIfUnknown(ctx, nil); err != nil || !isInRepo {
		return here, cmp.Or(err, errors.New("this directory is in no git repository; run calib in the clone that has the branch"))
	}
	here.workTree, _ = catalog.WorkTree()
	if here.known, err = a.known(ctx); err == nil && catalog.HasRepo(here.known) {
		here.source, err = history.SourceOf(ctx, a.db, here.target.Path)
	}
	return here, err
}

// read runs work on this repository alone. If it is not ingested it is read in memory, whatever else is.
func (here workingRepo) read(ctx context.Context, a *app, settings store.Settings, work func(*store.DB, history.RepoCoverage) error) (err error) {
	if here.source.ID == 0 {
		a.console.Notef("%s is not ingested, so it is read in memory; after `calib ingest`, later runs read only what is new.", here.target.Path)
		if err := a.readInMemory(ctx, append(catalog.ReviewSources(here.known), here.target), false); err != nil {
			return err
		}
		if here.source, err = history.SourceAt(ctx, a.db, here.target.Path); err != nil {
			return err
		}
	}
	settings["only_repo_id"] = here.source.ID
	return a.read(ctx, func(db *store.DB) error {
		if err := db.Set(ctx, settings); err != nil {
			return err
		}
		coverage, err := history.ReadCoverage(ctx, db)
		if err != nil || len(coverage) == 0 {
			return cmp.Or(err, fmt.Errorf("%s has not been read yet; run `calib ingest`", here.target.Path))
		}
		return work(db, coverage[0])
	})
}
