package ingest

import (
	"context"
	"database/sql"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

// FindRenamed looks among paths for logs that were read under another name, so that their lines do not count again.
// Such a log starts with all that was read of a file which no longer does.
func (r *Run) FindRenamed(ctx context.Context, format *Format, paths []string) error {
	known, err := store.Select[file](ctx, r.DB, "SELECT * FROM files WHERE format = ? AND cursor_offset > 0", format.Name)
	if err != nil {
		return err
	}
	sizes := map[string]int64{}
	for _, f := range known {
		sizes[f.Path] = f.CursorOffset
	}
	if !slices.ContainsFunc(paths, func(path string) bool { return FileSize(path) != sizes[path] }) {
		return nil // spares a run with nothing new a second pass over every log
	}
	var lost []file
	isAsRead := map[string]bool{}
	for _, f := range known {
		if isAsRead[f.Path] = r.continues(ctx, &f, f.Path); !isAsRead[f.Path] {
			lost = append(lost, f)
		}
	}
	for _, path := range paths {
		i := slices.IndexFunc(lost, func(f file) bool { return !isAsRead[path] && r.continues(ctx, &f, path) })
		if i < 0 {
			continue
		}
		r.Console.Notef("%s was read as %s", path, lost[i].Path)
		if err := r.DB.Step(ctx, "file_rename", sql.Named("file_id", lost[i].ID), sql.Named("source_id", r.Source.ID), sql.Named("path", path)); err != nil {
			return err
		}
		state := r.state(format)
		state.isStale, state.isChanged = true, true // the rows may have changed their source
		isAsRead[path], lost = true, slices.Delete(lost, i, i+1)
	}
	return ctx.Err()
}

// continues reports whether the file at path starts with the text before f's cursor.
func (r *Run) continues(ctx context.Context, f *file, path string) bool {
	text, err := r.open(path)
	if err != nil {
		return false
	}
	defer text.Close()
	reader, err := f.readerAfter(ctx, path, text)
	return err == nil && reader != nil
}

// IsMirrored reports whether a source is one file, whose records count only while it holds them.
func (s Source) IsMirrored(ctx context.Context, db *store.DB) (bool, error) {
	return store.One[bool](ctx, db, "SELECT count(*) > 0 AND min(path = ? AND NOT is_log) FROM files WHERE source_id = ?", s.Path, s.ID)
}

// IsRepeatedIn reports whether the file at path has most of a source's first records. One that is short enough
// to recur by chance, such as "0.7,1", must be on the same line.
func (s Source) IsRepeatedIn(ctx context.Context, db *store.DB, path string) (bool, error) {
	const mostRecords, mostBytes, shortestTelling = 200, 8 << 20, 24
	records, err := store.Select[Record](ctx, db, `
		SELECT `+recordColumns+` FROM file_reads CROSS JOIN event_rows ON id BETWEEN first_event_id AND last_counted_event_id
		WHERE source_id = ? LIMIT ?`, s.ID, mostRecords)
	file, openErr := os.Open(path)
	if err != nil || openErr != nil {
		return false, err
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(jsonl.Decode(file), mostBytes)) // reading it as a source reports what is wrong
	text := asciiOf(string(head))
	lines, held := strings.Split(text, "\n"), 0
	for _, record := range records {
		raw := asciiOf(record.Raw)
		isInPlace := int(record.Line) <= len(lines) && strings.Trim(lines[max(record.Line, 1)-1], " \t,") == strings.Trim(raw, " \t,")
		if isInPlace || len(raw) >= shortestTelling && strings.Contains(text, raw) {
			held++
		}
	}
	return 2*held > len(records), nil
}

// asciiOf leaves out what depends on a file's encoding and line ends.
func asciiOf(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || r == '\r' {
			return -1
		}
		return r
	}, text)
}

// MoveTo remembers a source that is one file, with its options, under a new path.
func (s Source) MoveTo(ctx context.Context, db *store.DB, path string) error {
	return db.Exec(ctx, "UPDATE source_rows SET path = ?1 WHERE id = ?2; UPDATE files SET path = ?1 WHERE source_id = ?2", path, s.ID)
}
