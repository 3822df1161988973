package catalog

import (
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

// Forgetting asks to drop the sources at a path, and all that was read from them.
type Forgetting struct {
	// Path is Stdin for all that was piped in.
	Path string
	// Kind, if set, spares the other kinds at that path.
	Kind     string
	IsDryRun bool
}

// Forgotten is a source that was dropped, or would be.
type Forgotten struct {
	ingest.Source
	Records int
}

// Run drops the sources. Records that they had displaced count again.
func (f Forgetting) Run(ctx context.Context, db *store.DB) ([]Forgotten, error) {
	known, err := ingest.Sources(ctx, db)
	if err != nil {
		return nil, err
	}
	spool := SpoolOf(db.Path)
	sources := Remembered(f.Path, known)
	if f.Path == Stdin {
		sources = spool.sources(known)
	}
	if sources = slices.DeleteFunc(sources, func(s ingest.Source) bool { return f.Kind != "" && s.Kind != f.Kind }); len(sources) == 0 {
		return nil, fmt.Errorf("%s is not a remembered source; `calib status` lists them", f.Path)
	}
	forgotten := make([]Forgotten, len(sources))
	for i, source := range sources {
		forgotten[i].Source = source
		if forgotten[i].Records, err = store.One[int](ctx, db, "SELECT records FROM sources WHERE id = ?", source.ID); err != nil {
			return nil, err
		}
	}
	if f.IsDryRun {
		return forgotten, nil
	}
	if err := drop(ctx, db, sources); err != nil {
		return nil, err
	}
	for _, source := range spool.sources(sources) {
		spool.remove(source.Path)
	}
	return forgotten, nil
}

func drop(ctx context.Context, db *store.DB, sources []ingest.Source) error {
	var steps []string
	for _, s := range subjects {
		if s.Forget != "" {
			steps = append(steps, s.Forget)
		}
	}
	steps = append(steps, "events_forget")
	return db.Tx(ctx, func() error {
		for _, source := range sources {
			for _, step := range steps {
				if err := db.Step(ctx, step, sql.Named("source_id", source.ID)); err != nil {
					return err
				}
			}
		}
		return Rebuild(ctx, db)
	})
}
