package ingest

import (
	"context"

	"github.com/calib/calib/internal/store"
)

// Rebuild derives the formats' tables again from the events.
func Rebuild(ctx context.Context, db *store.DB, formats []*Format) error {
	return db.Tx(ctx, func() error {
		var steps []string
		for _, format := range formats {
			if err := replay(ctx, db, format); err != nil {
				return err
			}
			steps = append(steps, format.Settle...)
		}
		return settle(ctx, db, steps, nil)
	})
}

func replay(ctx context.Context, db *store.DB, format *Format) error {
	for _, table := range format.Tables {
		if err := db.Exec(ctx, "DELETE FROM "+table); err != nil {
			return err
		}
	}
	type read struct {
		SourceID, FirstEventID, LastEventID, LastCountedEventID int64
		Context                                                 string
	}
	reads, err := store.Select[read](ctx, db, "SELECT * FROM file_reads WHERE format = ? ORDER BY first_event_id", format.Name)
	if err != nil {
		return err
	}
	decoder, problems := format.NewDecoder(db), problemBatch(db)
	for _, read := range reads {
		if err := db.Exec(ctx, "DELETE FROM problem_rows WHERE event_id BETWEEN ? AND ?", read.FirstEventID, read.LastEventID); err != nil {
			return err
		}
		setting := Event{SourceID: read.SourceID, Context: read.Context}
		if err := replayRange(ctx, db, read.FirstEventID, read.LastCountedEventID, setting, decoder, problems); err != nil {
			return err
		}
	}
	if err := problems.Flush(ctx); err != nil {
		return err
	}
	return decoder.Flush(ctx)
}

func replayRange(ctx context.Context, db *store.DB, first, last int64, setting Event, decoder Decoder, problems *store.Batch) error {
	// A page at a time, since a decoder may change indexes, which no open query allows.
	for {
		rows, err := pageOfEvents(ctx, db, "SELECT id, "+recordColumns+" FROM event_rows WHERE id BETWEEN ? AND ? ORDER BY id", first, last)
		if err != nil || len(rows) == 0 {
			return err
		}
		for _, row := range rows {
			setting.Record, first = row.Record, row.ID+1
			event := decoded{Event: setting}
			event.decode(decoder)
			if err := event.store(ctx, row.ID, problems); err != nil {
				return err
			}
		}
	}
}
