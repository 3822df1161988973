package ingest

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

// IsMirrored reports whether a source is a file whose records count only while it holds them.
func (s Source) IsMirrored(ctx context.Context, db *store.DB) (bool, error) {
	return store.One[bool](ctx, db, "SELECT count(*) > 0 AND max(path = ? AND NOT is_log) FROM files WHERE source_id = ?", s.Path, s.ID)
}

// MoveTo remembers a source that is a file, with its options, under a new path.
func (s Source) MoveTo(ctx context.Context, db *store.DB, path string) error {
	return db.Exec(ctx, "UPDATE source_rows SET path = ?1 WHERE id = ?2; UPDATE files SET path = ?1 WHERE source_id = ?2 AND path = ?3", path, s.ID, s.Path)
}

// IsRepeatedIn reports whether the file at path has most of a source's first records, and is no mere sample of it.
func (s Source) IsRepeatedIn(ctx context.Context, db *store.DB, path string) (bool, error) {
	const mostRecords, mostBytes = 200, 8 << 20
	records, err := store.Select[Record](ctx, db, `
		SELECT `+recordColumns+` FROM file_reads CROSS JOIN event_rows ON id BETWEEN first_event_id AND last_counted_event_id
		WHERE source_id = ? LIMIT ?`, s.ID, mostRecords)
	file, openErr := os.Open(path)
	if err != nil || openErr != nil || len(records) == 0 {
		return false, err
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(jsonl.Decode(file), mostBytes)) // reading it as a source reports what is wrong
	for i := range records {
		records[i].Raw = asciiOf(records[i].Raw)
	}
	text := asciiOf(string(head))
	lines := strings.Split(text, "\n")
	total, err := store.One[int](ctx, db, "SELECT records FROM sources WHERE id = ?", s.ID)
	if isShorter := len(head) < mostBytes && 10*max(len(lines), strings.Count(text, "{")) < 9*total; err != nil || isShorter {
		return false, err
	}
	return areAnywhereIn(text, records) || areInOrderIn(lines, records), nil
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

// areAnywhereIn counts no record that is short enough to recur by chance, such as "0.7,1".
func areAnywhereIn(text string, records []Record) bool {
	const shortestTelling = 24
	missing := slices.DeleteFunc(slices.Clone(records), func(r Record) bool { return len(r.Raw) >= shortestTelling && strings.Contains(text, r.Raw) })
	return 2*len(missing) < len(records)
}

// areInOrderIn looks for the records at their own lines or, if they are too many for chance, all further down, as in
// an export that puts the newest first. An outcome may have been filled in since.
func areInOrderIn(lines []string, records []Record) bool {
	const fewestShifted = 8
	areAt := func(shift int) bool {
		held := 0
		for i, record := range records {
			if at := int(record.Line) - 1 + shift; at >= 0 && at < len(lines) && isUpdateOf(lines[at], record.Raw) {
				held++
			} else if i-held > held+2 {
				return false
			}
		}
		return 2*held > len(records) && (shift == 0 || held >= fewestShifted && 10*held >= 9*len(records))
	}
	for shift := range len(lines) {
		if areAt(shift) {
			return true
		}
	}
	return false
}

var openCells = []string{"", "null", "na", "pending", "unresolved", "open", "tbd"}

// isUpdateOf compares two rows cell by cell, whatever their format.
func isUpdateOf(line, old string) bool {
	for old != "" {
		var was, is string
		was, old = cutCell(old)
		is, line = cutCell(line)
		if was != is && !slices.Contains(openCells, strings.ToLower(was)) {
			return false
		}
	}
	return true
}

func cutCell(row string) (cell, rest string) {
	if end := strings.IndexAny(row, ",;\t|:}"); end >= 0 {
		row, rest = row[:end], row[end+1:]
	}
	return strings.Trim(row, ` "`), rest
}
