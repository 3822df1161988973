package takes

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/timestamp"
	"github.com/calib/calib/queries"
)

// Add stores new takes on a page and returns them, numbered. It passes over those that the page already has.
// A take with no since date is of today.
func Add(ctx context.Context, env ingest.Env, name string, offered []Take) (added []Take, err error) {
	if len(offered) == 0 {
		return nil, nil
	}
	err = env.DB.Tx(ctx, func() error {
		slug, err := slugOf(ctx, env.DB, name)
		if err != nil {
			return err
		}
		rows, err := store.Select[*int64](ctx, env.DB, queries.SQL("takes_number"), sql.Named("slug", slug), sql.Named("takes", jsonl.Marshal(offered)))
		if err != nil {
			return err
		}
		for i, take := range offered {
			if rows[i] == nil {
				continue
			}
			take.PageSlug, take.RowNum, take.Active = slug, *rows[i], true
			take.SinceDate = cmp.Or(take.SinceDate, new(timestamp.Date{Time: env.Now}.String()))
			event := ingest.Event{Record: ingest.Record{Raw: jsonl.Marshal(take)}}
			decoded, err := decodeTake(&event)
			if err != nil {
				return err
			}
			for _, warning := range event.Warnings() {
				env.Console.Warnf("%s: %s", take.ID(), warning)
			}
			added = append(added, decoded[0].Take)
		}
		return ingest.Learn(ctx, env, takeFormat, added...)
	})
	if err != nil {
		return nil, err
	}
	return added, nil
}

// slugOf lets a page be named by its path as well as its slug.
func slugOf(ctx context.Context, db *store.DB, name string) (string, error) {
	return store.One[string](ctx, db, queries.SQL("slug_find"), sql.Named("name", name))
}
