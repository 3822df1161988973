package cli

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/calib/calib/internal/catalog"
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
