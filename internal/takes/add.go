package takes

import (
	"context"
	"database/sql"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Add stores new takes on a page and returns them, numbered. It passes over those that the page already has.
func Add(ctx context.Context, env ingest.Env, slug string, offered []Take) (added []Take, err error) {
	if len(offered) == 0 {
		return nil, nil
	}
	err = env.DB.Tx(ctx, func() error {
		rows, err := store.Select[*int64](ctx, env.DB, queries.SQL("takes_number"), sql.Named("slug", slug), sql.Named("takes", jsonl.Marshal(offered)))
		if err != nil {
			return err
		}
		for i, take := range offered {
			if rows[i] == nil {
				continue
			}
			take.PageSlug, take.RowNum, take.Active = slug, *rows[i], true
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
