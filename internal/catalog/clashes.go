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
	return store.Each(ctx, env.DB, func(c clash) error {
		env.Console.Warnf("%s in %s replaces a different %s of that name in %s (%s in all); if both should count, rename one",
			c.ID, c.LaterPath, c.Noun, c.EarlierPath, render.Count(c.N, c.Noun))
		return nil
	}, queries.SQL("source_clashes"), sql.Named("after_event_id", afterEventID))
}

func lastEventID(ctx context.Context, env ingest.Env) (int64, error) {
	return store.One[int64](ctx, env.DB, "SELECT coalesce(max(id), 0) FROM event_rows")
}
