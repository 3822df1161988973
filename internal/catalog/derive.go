package catalog

import (
	"context"
	"slices"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/queries"
)

// Derivation gives the version of every decoder and file of SQL that fills a stored table. Only a change to one of
// these, or to a view that it reads, causes a rebuild.
func Derivation() store.Versions {
	versions := store.Versions{}
	for _, table := range queries.OfKind(queries.Table) {
		versions[table.Name] = table.Version
	}
	add := func(name string, version int, steps []string) {
		versions[name] = version
		for _, step := range steps {
			versions[step] = queries.Named(step).Version
		}
	}
	for _, format := range formats() {
		add(format.Name+" decoder", format.Version, slices.Concat(format.Steps, format.Settle))
	}
	for _, d := range derivations() {
		add(d.Name, d.Version, d.Steps)
	}
	return versions
}

func derivations() (all []*subject.Derivation) {
	for _, s := range subjects {
		if s.Derivation != nil {
			all = append(all, s.Derivation)
		}
	}
	return all
}

// Rebuild derives every typed table and every conclusion again from the events and the stored commits.
func Rebuild(ctx context.Context, env ingest.Env) error {
	db := env.DB
	return db.Tx(ctx, func() error {
		if err := db.ClearConclusions(ctx); err != nil {
			return err
		}
		if err := ingest.Rebuild(ctx, db, formats()); err != nil {
			return err
		}
		for _, d := range derivations() {
			if d.Rebuild != nil {
				if err := d.Rebuild(ctx, db); err != nil {
					return err
				}
			}
		}
		if err := Update(ctx, env); err != nil {
			return err
		}
		return db.NoteDerivation(ctx, Derivation())
	})
}

// Refresh rebuilds if an earlier release filled the tables, and finishes what a run that was interrupted left stale.
func Refresh(ctx context.Context, env ingest.Env) error {
	if err := catchUp(ctx, env); err != nil {
		return err
	}
	return scrub(ctx, env)
}

func catchUp(ctx context.Context, env ingest.Env) error {
	if isCurrent, err := env.DB.IsDerivedWith(ctx, Derivation()); err != nil {
		return err
	} else if !isCurrent {
		return Rebuild(ctx, env)
	}
	if isStale, err := env.DB.IsStale(ctx); err != nil || !isStale {
		return err
	}
	return Update(ctx, env)
}

// Update derives what depends on several sources, the stored conclusions last. It follows whatever has changed one.
func Update(ctx context.Context, env ingest.Env) error {
	db := env.DB
	return db.Tx(ctx, func() error {
		if err := history.MergeCopies(ctx, env, func(sourceID int64) error { return forget(ctx, db, sourceID) }); err != nil {
			return err
		}
		for _, d := range derivations() {
			if d.Update != nil {
				if err := d.Update(ctx, db); err != nil {
					return err
				}
			}
		}
		return db.Refill(ctx)
	})
}
