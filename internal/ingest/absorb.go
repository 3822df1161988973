package ingest

import (
	"context"
	"errors"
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

	held       []storedEvent
	lastKeptID int64
	isDiverged bool
	isReleased bool
	readID     int64
	added      int
	// former is nil unless a shared file was rewritten.
	former *formerLines
}

// storedEvent is a record as the event store has it.
type storedEvent struct {
	ID int64
	Record
}

const recordColumns = "line, raw, coalesce(attachment, '') AS attachment, coalesce(fault, '') AS fault"

var errPageFull = errors.New("the page is full")

// pageOfEvents returns a query's first rows, stopping early if their lines are long.
func pageOfEvents(ctx context.Context, db *store.DB, query string, args ...any) (page []storedEvent, err error) {
	size := 0
	err = store.Each(ctx, db, func(event storedEvent) error {
		page = append(page, event)
		if size += event.size(); len(page) == chunkEvents || size > chunkBytes {
			return errPageFull
		}
		return nil
	}, query, args...)
	if errors.Is(err, errPageFull) {
		err = nil
	}
	return page, err
}

// absorbed says what became of the events that a file held.
type absorbed struct {
	isReleased bool
	// isOutOfOrder is set if a line that the file has lost is a later event than one that it still holds.
	isOutOfOrder bool
}

// absorb moves the file's CursorEventID along.
func (r *Run) absorb(ctx context.Context, f *file, records iter.Seq2[Record, error]) (absorbed, error) {
	a := &absorption{Run: r, file: f, lastKeptID: f.CursorEventID}
	event := Event{SourceID: r.Source.ID, Context: f.Context}
	err := decodeAhead(records, event, f.format.decoder, func(event *decoded) error { return a.take(ctx, event) })
	if err != nil {
		return absorbed{}, err
	}
	if a.isDiverged {
		err = a.closeRead(ctx)
	} else {
		a.isReleased, err = r.release(ctx, f, a.lastKeptID)
	}
	isAnyLost := a.isReleased && (a.former == nil || a.former.isAnyLeftAfter(a.lastKeptID))
	return absorbed{a.isReleased, isAnyLost && a.lastKeptID != 0}, err
}

func (a *absorption) closeRead(ctx context.Context) error {
	a.file.format.isChanged = true
	a.Count(a.file.format.Name, a.added)
	err := a.DB.Exec(ctx, "UPDATE reads SET last_event_id = ?1, last_held_event_id = ?1 WHERE id = ?2", a.nextID-1, a.readID)
	if err != nil || a.former == nil {
		return err
	}
	return a.former.closeGaps(ctx, a.file)
}

func (a *absorption) take(ctx context.Context, event *decoded) (err error) {
	if !a.isDiverged {
		held, err := a.nextHeld(ctx)
		if err != nil {
			return err
		}
		if held.ID != 0 && held.Line == event.Line && held.Raw == event.Raw && held.Attachment == event.Attachment && held.Fault == event.Fault {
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
	hasMoved := false
	if a.former != nil {
		if hasMoved, err = a.former.drop(ctx, event.Record); err != nil {
			return err
		}
	}
	if event.setAside == nil && event.Line > 0 && !hasMoved {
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

func (a *absorption) nextHeld(ctx context.Context) (next storedEvent, err error) {
	if len(a.held) == 0 {
		a.held, err = pageOfEvents(ctx, a.DB, `
			WITH next_read AS (
			    SELECT first_event_id, last_held_event_id FROM reads
			    WHERE file_id = ?1 AND last_held_event_id > ?2 AND last_held_event_id >= first_event_id
			    ORDER BY last_held_event_id LIMIT 1)
			SELECT id, `+recordColumns+`
			FROM event_rows
			WHERE id BETWEEN (SELECT max(first_event_id, ?2 + 1) FROM next_read) AND (SELECT last_held_event_id FROM next_read)
			ORDER BY id`, a.file.ID, a.lastKeptID)
	}
	if len(a.held) > 0 {
		next, a.held = a.held[0], a.held[1:]
	}
	return next, err
}

func (a *absorption) diverge(ctx context.Context, held storedEvent, event *decoded) (err error) {
	a.isDiverged = true
	if a.isReleased, err = a.release(ctx, a.file, a.lastKeptID); err != nil {
		return err
	}
	switch {
	case a.file.isRewritten:
		if a.former, err = loadFormerLines(ctx, a.DB, a.file); err != nil {
			return err
		}
	case held.ID != 0 && a.file.format.IsLog && held.Line == event.Line && held.Raw != event.Raw && strings.HasPrefix(event.Raw, held.Raw):
		// A log's tail that has since grown into something else never was a line.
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
