package reviews

import (
	"context"
	"database/sql"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

// pullFormat is a copy of a pull request. It is a log, since a list that is saved again often holds
// only the latest, and the earlier ones must go on counting.
var pullFormat = &ingest.Format{
	Name:    "pull request",
	Version: 2,
	IsLog:   true,
	Tables:  []string{"pull_rows", "pull_commits", "pull_remarks"},
	NewDecoder: func(db *store.DB) ingest.Decoder {
		return pullDecoder{
			db:      db,
			pulls:   store.NewInserter[pullRow](db, "pull_rows", ""),
			remarks: store.NewInserter[remarkRow](db, "pull_remarks", ""),
			commits: store.NewInserter[commitRow](db, "pull_commits", ""),
		}
	},
	Steps:  []string{"pull_drop"},
	Settle: []string{"pulled_changes_mark", "pull_summaries_fill"},
}

type pullDecoder struct {
	db      *store.DB
	pulls   *store.Inserter[pullRow]
	remarks *store.Inserter[remarkRow]
	commits *store.Inserter[commitRow]
}

func (d pullDecoder) Decode(event *ingest.Event) (ingest.Insert, error) {
	p, err := parsePull(event.Raw)
	return func(ctx context.Context, eventID int64) error {
		if err := d.dropEarlier(ctx, p.URL); err != nil {
			return err
		}
		p.ID, p.EventID = eventID, eventID
		return d.insert(ctx, p)
	}, err
}

func (d pullDecoder) dropEarlier(ctx context.Context, url string) error {
	if err := d.pulls.Flush(ctx); err != nil {
		return err
	}
	earlierID, err := store.One[int64](ctx, d.db, "SELECT id FROM pull_rows WHERE url = ?", url)
	if err != nil || earlierID == 0 {
		return err
	}
	if err := d.Flush(ctx); err != nil {
		return err
	}
	return d.db.Step(ctx, "pull_drop", sql.Named("pull_id", earlierID))
}

func (d pullDecoder) insert(ctx context.Context, p pull) error {
	for i, remark := range p.remarks {
		remark.PullID, remark.Position = p.ID, int64(i)
		if err := d.remarks.Add(ctx, remark); err != nil {
			return err
		}
	}
	for i, commit := range p.commits {
		commit.PullID, commit.Position = p.ID, int64(i)
		if err := d.commits.Add(ctx, commit); err != nil {
			return err
		}
	}
	return d.pulls.Add(ctx, p.pullRow)
}

func (d pullDecoder) Flush(ctx context.Context) error {
	return store.Flush(ctx, d.pulls.Batch, d.remarks.Batch, d.commits.Batch)
}
