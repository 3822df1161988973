package catalog

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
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
func (f Forgetting) Run(ctx context.Context, env ingest.Env) ([]Forgotten, error) {
	db := env.DB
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
		return f.forgetClone(ctx, db)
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
	err = db.Tx(ctx, func() error {
		for _, source := range sources {
			if err := forget(ctx, db, source.ID); err != nil {
				return err
			}
		}
		return cmp.Or(Rebuild(ctx, env), db.NoteRemnants(ctx))
	})
	if err != nil {
		return nil, err
	}
	for _, source := range spool.sources(sources) {
		spool.remove(source.Path)
	}
	return forgotten, scrub(ctx, env)
}

// scrub clears the database's file of what was forgotten, purged or withheld, if anything was.
func scrub(ctx context.Context, env ingest.Env) error {
	steps := stepsOf(func(s subject.Subject) string { return s.Leftovers })
	// It needs room for a copy of the file, and the lack of that must not lock the user out.
	if err := env.DB.Scrub(ctx, append(steps, "answers_withdraw")); err != nil && ctx.Err() == nil {
		env.Console.Warnf("what was dropped may still be in the database's free space, and the next run will try again to clear it: %v", err)
	}
	return ctx.Err()
}

// forget drops what each subject keeps of a source, and then its events.
func forget(ctx context.Context, db *store.DB, sourceID int64) error {
	steps := stepsOf(func(s subject.Subject) string { return s.Forget })
	return db.Steps(ctx, append(steps, "events_forget"), sql.Named("source_id", sourceID))
}

// forgetClone drops a repository's second clone, which has no records of its own.
func (f Forgetting) forgetClone(ctx context.Context, db *store.DB) ([]Forgotten, error) {
	path := placeOf(f.Path)
	source, err := history.SourceAt(ctx, db, path)
	if err != nil || source.ID == 0 || f.Kind != "" && f.Kind != source.Kind {
		return nil, cmp.Or(err, fmt.Errorf("%s is not a remembered source; `calib status` lists them", f.Path))
	}
	if source.Path = path; !f.IsDryRun {
		err = history.ForgetClone(ctx, db, path)
	}
	return []Forgotten{{Source: source}}, err
}
