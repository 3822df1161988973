package ingest

import (
	"context"
	"iter"
	"strings"

	"github.com/calib/calib/internal/store"
)

// absorption takes in the records that follow a file's cursor. So long as they equal the events
// that the file is known to hold there, those events stand; from the first difference on, the
// old events are released and the records become new ones.
type absorption struct {
	*Run
	file *file

	held       []heldEvent
	lastKeptID int64
	isDiverged bool
	isReleased bool
	readID     int64
	added      int
}

type heldEvent struct {
	ID, Line        int64
	Raw, Attachment string
}

// absorb moves the file's CursorEventID along, and reports whether any event was released.
func (r *Run) absorb(ctx context.Context, f *file, records iter.Seq2[Record, error]) (bool, error) {
	a := &absorption{Run: r, file: f, lastKeptID: f.CursorEventID}
	event := Event{SourceID: r.Source.ID, Context: f.Context}
	err := decodeAhead(records, event, f.format.decoder, func(event *decoded) error { return a.take(ctx, event) })
	if err == nil && !a.isDiverged {
		a.isReleased, err = r.release(ctx, f, a.lastKeptID)
	}
	if err != nil || a.readID == 0 {
		return a.isReleased, err
	}
	f.format.isChanged = true
	r.Count(f.format.Name, a.added)
	return a.isReleased, r.DB.Exec(ctx,
		"UPDATE reads SET last_event_id = ?1, last_held_event_id = ?1 WHERE id = ?2", r.nextID-1, a.readID)
}

func (a *absorption) take(ctx context.Context, event *decoded) error {
	if !a.isDiverged {
		held, err := a.nextHeld(ctx)
		if err != nil {
			return err
		}
		if held.ID != 0 && held.Line == event.Line && held.Raw == event.Raw && held.Attachment == event.Attachment {
			a.lastKeptID = held.ID
			a.advance(event, held.ID)
			return nil
		}
		if err := a.diverge(ctx, held, event); err != nil {
			return err
		}
	}
	id := a.nextID // the one that SQLite will give it
	a.nextID++
	a.advance(event, id)
	if event.setAside == nil && event.Line > 0 {
		a.added++
	}
	if err := a.events.Add(ctx, a.readID, event.Line, event.Raw, nullable(event.Attachment), nullable(event.Fault)); err != nil {
		return err
	}
	return event.store(ctx, id, a.problems)
}

func nullable(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func (a *absorption) advance(event *decoded, id int64) {
	if !event.isTail {
		a.file.CursorEventID = id
	}
}

func (a *absorption) nextHeld(ctx context.Context) (next heldEvent, err error) {
	if len(a.held) == 0 {
		a.held, err = store.Select[heldEvent](ctx, a.DB, `
			SELECT event_rows.id, line, raw, coalesce(attachment, '') AS attachment
			FROM (SELECT first_event_id, last_held_event_id FROM reads
			      WHERE file_id = ?1 AND last_held_event_id > ?2 AND last_held_event_id >= first_event_id
			      ORDER BY last_held_event_id LIMIT 1) AS next_read
			JOIN event_rows ON event_rows.id BETWEEN max(first_event_id, ?2 + 1) AND last_held_event_id
			ORDER BY event_rows.id LIMIT 256`, a.file.ID, a.lastKeptID)
	}
	if len(a.held) > 0 {
		next, a.held = a.held[0], a.held[1:]
	}
	return next, err
}

func (a *absorption) diverge(ctx context.Context, held heldEvent, event *decoded) (err error) {
	a.isDiverged = true
	if a.isReleased, err = a.release(ctx, a.file, a.lastKeptID); err != nil {
		return err
	}
	// A log's tail that has since grown into something else never was a line.
	if held.ID != 0 && a.file.format.IsLog && held.Line == event.Line && held.Raw != event.Raw && strings.HasPrefix(event.Raw, held.Raw) {
		a.file.format.isStale = true
		if err := a.DB.Exec(ctx, `
			UPDATE reads SET last_event_id = ?1 - 1 WHERE file_id = ?2 AND last_event_id = ?1;
			DELETE FROM problem_rows WHERE event_id = ?1;
			DELETE FROM event_rows WHERE id = ?1`, held.ID, a.file.ID); err != nil {
			return err
		}
	}
	if a.nextID == 0 {
		if a.nextID, err = a.DB.NextID(ctx, "event_rows"); err != nil {
			return err
		}
		a.firstID = a.nextID
	}
	a.readID, err = store.One[int64](ctx, a.DB, `
		INSERT INTO reads (file_id, read_us, context, first_event_id, last_event_id, last_held_event_id)
		VALUES (?1, ?2, ?3, ?4, ?4, ?4) RETURNING id`, a.file.ID, a.Now.UnixMicro(), a.file.Context, a.nextID)
	return err
}
