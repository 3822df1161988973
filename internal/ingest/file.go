package ingest

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/calib/calib/internal/store"
)

// file is what the database remembers of one file in one format.
type file struct {
	ID            int64
	Path          string
	Context       string
	CursorOffset  int64
	CursorLine    int64
	CursorEventID int64
	Fingerprint   string

	format *formatState
	// isRewritten is set while a shared file is read again from its start.
	isRewritten bool
}

func (r *Run) file(ctx context.Context, format *Format, path string) (*file, error) {
	f, err := store.One[file](ctx, r.DB, "SELECT * FROM files WHERE source_id = ? AND format = ? AND path = ?",
		r.Source.ID, format.Name, path)
	if err == nil && f.ID == 0 {
		f, err = store.One[file](ctx, r.DB, "INSERT INTO files (source_id, format, path, is_log) VALUES (?, ?, ?, ?) RETURNING *",
			r.Source.ID, format.Name, path, format.IsLog)
	}
	f.format = r.state(format)
	return &f, err
}

func (r *Run) save(ctx context.Context, f *file) error {
	return r.DB.Exec(ctx, `
		UPDATE files SET context = ?, cursor_offset = ?, cursor_line = ?, cursor_event_id = ?, fingerprint = ? WHERE id = ?`,
		f.Context, f.CursorOffset, f.CursorLine, f.CursorEventID, f.Fingerprint, f.ID)
}

// release notes that a file no longer holds its events after the given one, and reports whether
// there were any. They stay in the event store, but a mirrored file's stop counting.
func (r *Run) release(ctx context.Context, f *file, afterEventID int64) (bool, error) {
	type span struct{ ID, First, Last int64 }
	spans, err := store.Select[span](ctx, r.DB, `
		SELECT id, max(first_event_id, ?2 + 1) AS first, last_held_event_id AS last
		FROM reads
		WHERE file_id = ?1 AND last_held_event_id > ?2 AND last_held_event_id >= first_event_id`, f.ID, afterEventID)
	if err != nil {
		return false, err
	}
	for _, span := range spans {
		if err := r.DB.Exec(ctx, "UPDATE reads SET last_held_event_id = ? WHERE id = ?", span.First-1, span.ID); err != nil {
			return false, err
		}
		if f.format.IsLog {
			continue
		}
		f.format.isChanged = true
		for _, table := range f.format.Tables {
			statement := fmt.Sprintf("DELETE FROM %s WHERE event_id BETWEEN ? AND ?", table)
			if err := r.DB.Exec(ctx, statement, span.First, span.Last); err != nil {
				return false, err
			}
		}
	}
	return len(spans) > 0, nil
}

// reset releases all of a file's events and forgets its cursor.
func (r *Run) reset(ctx context.Context, f *file) (bool, error) {
	*f = file{ID: f.ID, Path: f.Path, format: f.format}
	return r.release(ctx, f, 0)
}

// Retain makes the source's files of a format stop counting, except those at the given paths.
// It reports whether any event was released.
func (r *Run) Retain(ctx context.Context, format *Format, paths ...string) (isReleased bool, err error) {
	files, err := store.Select[file](ctx, r.DB, "SELECT * FROM files WHERE source_id = ? AND format = ?", r.Source.ID, format.Name)
	if err != nil {
		return false, err
	}
	paths = slices.Sorted(slices.Values(paths))
	for _, f := range files {
		if _, isKept := slices.BinarySearch(paths, f.Path); isKept {
			continue
		}
		f.format = r.state(format)
		released, err := r.reset(ctx, &f)
		if err == nil {
			err = r.save(ctx, &f)
		}
		if err != nil {
			return false, err
		}
		isReleased = isReleased || released
	}
	return isReleased, nil
}

// Mention notes a file that is read beside the source and has no events of its own, so that no output replaces it.
func (r *Run) Mention(ctx context.Context, format *Format, path string) error {
	f, err := r.file(ctx, format, path)
	if err != nil {
		return err
	}
	f.Fingerprint = Stamp(path)
	return r.save(ctx, f)
}

// pastAllEvents is a cursor before which nothing is compared or released.
const pastAllEvents = math.MaxInt64 - 1

// Append adds events that exist in no file.
func (r *Run) Append(ctx context.Context, format *Format, lines []string) error {
	f, err := r.file(ctx, format, "")
	if err != nil {
		return err
	}
	f.CursorEventID = pastAllEvents
	records := make([]Record, len(lines))
	for i, line := range lines {
		f.CursorLine++
		records[i] = Record{Line: f.CursorLine, Raw: line}
	}
	if _, err := r.absorb(ctx, f, Records(records)); err != nil {
		return err
	}
	return r.save(ctx, f)
}
