package ingest

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/calib/calib/internal/store"
)

// formerLines are the events that a shared file no longer holds in their old places. A merge moves
// every line below the ones that it adds. Each is stored at its new place, so that events stay in
// the file's order, and its former event is dropped, so that it is stored once.
type formerLines struct {
	db      *store.DB
	byText  []formerLine
	dropped int
}

type formerLine struct {
	text    xxh3.Uint128
	eventID int64 // 0 once it is dropped
}

func textOf(record Record) xxh3.Uint128 {
	return xxh3.HashString128Seed(record.Raw, xxh3.HashString(record.Attachment))
}

func (l formerLine) compare(text xxh3.Uint128) int {
	return cmp.Or(cmp.Compare(l.text.Hi, text.Hi), cmp.Compare(l.text.Lo, text.Lo))
}

func loadFormerLines(ctx context.Context, db *store.DB, f *file) (*formerLines, error) {
	former := &formerLines{db: db}
	err := store.Each(ctx, db, func(event storedEvent) error {
		former.byText = append(former.byText, formerLine{textOf(event.Record), event.ID})
		return nil
	}, `SELECT event_rows.id, `+recordColumns+`
		FROM reads CROSS JOIN event_rows ON event_rows.id > last_held_event_id AND event_rows.id <= last_event_id
		WHERE file_id = ?`, f.ID)
	slices.SortFunc(former.byText, func(a, b formerLine) int { return a.compare(b.text) })
	return former, err
}

// drop removes the former events of a record, and reports whether the file has had it before.
func (f *formerLines) drop(ctx context.Context, record Record) (isKnown bool, err error) {
	text := textOf(record)
	at, isKnown := slices.BinarySearchFunc(f.byText, text, formerLine.compare)
	for ; at < len(f.byText) && f.byText[at].text == text && f.byText[at].eventID != 0; at++ {
		// A delete is too short to need interrupting, and watching for it costs a goroutine.
		if err := f.db.Exec(context.WithoutCancel(ctx), "DELETE FROM event_rows WHERE id = ?", f.byText[at].eventID); err != nil {
			return false, err
		}
		f.byText[at].eventID = 0
		f.dropped++
	}
	return isKnown, nil
}

// isAnyLeftAfter reports whether a line that came after an event has not turned up again.
func (f *formerLines) isAnyLeftAfter(eventID int64) bool {
	return slices.ContainsFunc(f.byText, func(line formerLine) bool { return line.eventID > eventID })
}

// closeGaps makes each of the file's reads an unbroken range of events again.
func (f *formerLines) closeGaps(ctx context.Context, file *file) error {
	if f.dropped == 0 {
		return nil
	}
	file.format.hasMoved = true
	return f.db.Step(ctx, "reads_split", sql.Named("file_id", file.ID))
}
