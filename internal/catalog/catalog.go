// Package catalog knows every kind of source: it tells which a path is, and reads, forgets and rebuilds them.
package catalog

import (
	"context"
	"database/sql"
	"slices"

	"github.com/calib/calib/internal/forecasts"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/passes"
	"github.com/calib/calib/internal/rules"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes"
	"github.com/calib/calib/internal/verdicts"
	"github.com/calib/calib/queries"
)

var (
	kinds   = []ingest.Kind{history.Kind, verdicts.Kind, passes.Kind, takes.FileKind, takes.PagesKind, forecasts.Kind}
	formats = slices.Concat(verdicts.Formats, takes.Formats, rules.Formats, []*ingest.Format{passes.Format, forecasts.Format, model.Format})
)

func kindNamed(name string) ingest.Kind {
	return kinds[slices.IndexFunc(kinds, func(kind ingest.Kind) bool { return kind.Name == name })]
}

// Rebuild derives every typed table again from the events and the stored commits.
func Rebuild(ctx context.Context, db *store.DB) error {
	return db.Tx(ctx, func() error {
		if err := history.Rebuild(ctx, db); err != nil {
			return err
		}
		if err := ingest.Rebuild(ctx, db, formats); err != nil {
			return err
		}
		return db.Exec(ctx, "REPLACE INTO meta VALUES ('derived_with', ?)", store.Versions(queries.Step))
	})
}

// Refresh rebuilds if the steps that filled the typed tables were another release's.
func Refresh(ctx context.Context, db *store.DB) error {
	var derivedWith string
	err := db.Snapshot(ctx, func() (err error) {
		derivedWith, err = store.One[string](ctx, db, "SELECT value FROM meta WHERE key = 'derived_with'")
		return err
	})
	if err != nil || derivedWith == store.Versions(queries.Step) {
		return err
	}
	return Rebuild(ctx, db)
}

// Forget drops sources and all that was read from them. Records that they had displaced count again.
func Forget(ctx context.Context, db *store.DB, sources []ingest.Source) error {
	return db.Tx(ctx, func() error {
		for _, source := range sources {
			if err := db.Step(ctx, "source_forget", sql.Named("source_id", source.ID)); err != nil {
				return err
			}
		}
		return Rebuild(ctx, db)
	})
}
