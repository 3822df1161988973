package catalog

import (
	"context"
	"database/sql"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// warnOfClashes says where an event after the given one displaced a different record of another file.
func warnOfClashes(ctx context.Context, env ingest.Env, afterEventID int64) error {
	type clash struct {
		Noun, ID, EarlierPath, LaterPath string
		N                                int
	}
	if last, err := lastEventID(ctx, env); err != nil || last == afterEventID {
		return err
	}
	warn := func(c clash) error {
		env.Console.Warnf("%s in %s replaces a different %s of that name in %s (%s in all); if both should count, rename one",
			c.ID, c.LaterPath, c.Noun, c.EarlierPath, render.Count(c.N, c.Noun))
		return nil
	}
	for _, s := range subjects {
		if s.Clashes == "" {
			continue
		}
		if err := store.Each(ctx, env.DB, warn, queries.SQL(s.Clashes), sql.Named("after_event_id", afterEventID)); err != nil {
			return err
		}
	}
	return nil
}

func lastEventID(ctx context.Context, env ingest.Env) (int64, error) {
	return store.One[int64](ctx, env.DB, "SELECT coalesce(max(id), 0) FROM event_rows")
}
