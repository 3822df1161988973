package catalog

import (
	"context"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Derivation gives the version of every decoder and step that shapes a stored table. No other change causes a rebuild.
func Derivation() store.Versions {
	versions := store.Versions{}
	add := func(name string, version int, steps []string) {
		versions[name] = version
		for _, step := range steps {
			versions[step] = queries.Named(step).Version
		}
	}
	for _, s := range subjects {
		for _, format := range s.Formats {
			add(format.Name+" decoder", format.Version, slices.Concat(format.Steps, format.Settle))
		}
		if d := s.Derivation; d != nil {
			add(d.Name, d.Version, d.Steps)
		}
	}
	return versions
}

// Rebuild derives every typed table again from the events and the stored commits.
func Rebuild(ctx context.Context, db *store.DB) error {
	return db.Tx(ctx, func() error {
		if err := ingest.Rebuild(ctx, db, formats()); err != nil {
			return err
		}
		for _, s := range subjects {
			if s.Derivation != nil && s.Derivation.Rebuild != nil {
				if err := s.Derivation.Rebuild(ctx, db); err != nil {
					return err
				}
			}
		}
		return db.NoteDerivation(ctx, Derivation())
	})
}

// Refresh rebuilds if the typed tables were filled by an earlier release.
func Refresh(ctx context.Context, db *store.DB) error {
	if isCurrent, err := db.IsDerivedWith(ctx, Derivation()); err != nil || isCurrent {
		return err
	}
	return Rebuild(ctx, db)
}

// update derives what depends on several sources, once they have been read.
func update(ctx context.Context, db *store.DB) error {
	return db.Tx(ctx, func() error {
		for _, s := range subjects {
			if s.Derivation != nil && s.Derivation.Update != nil {
				if err := s.Derivation.Update(ctx, db); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
