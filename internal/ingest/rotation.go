package ingest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/calib/calib/internal/store"
)

// rotationDate starts with a year and a month, since gate-2.jsonl or gate-2025.jsonl may be another log than gate.jsonl.
const rotationDate = `[._-]\d{4}-?\d\d[\dT:Z._-]*`

// RotatedCopies lists, oldest first, the files that are named as rotated copies of a log:
// runs.jsonl.1, runs.jsonl-20260301.gz, runs.1.jsonl, runs-2026-03.jsonl and the like.
func RotatedCopies(log string) []string {
	stem, extension := splitName(log)
	stem, extension = regexp.QuoteMeta(stem), regexp.QuoteMeta(extension)
	rotated := regexp.MustCompile(`^` + stem + `(?:\.\d{1,3}|` + rotationDate + `)?` + extension + `(?:[._-]\d+|` + rotationDate + `)?(?:\.old)?$`)
	copies := slices.DeleteFunc(namesakes(log), func(path string) bool {
		plain := withoutCompression(path)
		isBeingCompressed := plain != path && plain != log && Exists(plain)
		return isBeingCompressed || !rotated.MatchString(filepath.Base(plain))
	})
	dated := regexp.MustCompile(rotationDate)
	slices.SortFunc(copies, func(a, b string) int {
		byName := cmp.Or(cmp.Compare(len(withoutCompression(a)), len(withoutCompression(b))), cmp.Compare(a, b))
		if !dated.MatchString(filepath.Base(a)) {
			byName = -byName // the higher a copy's number, the older it is
		}
		return cmp.Or(modified(a).Compare(modified(b)), byName)
	})
	return copies
}

func splitName(path string) (stem, extension string) {
	extension = filepath.Ext(path)
	return strings.ToValidUTF8(strings.TrimSuffix(filepath.Base(path), extension), ""), strings.ToValidUTF8(extension, "")
}

// namesakes lists the other files in a log's directory whose names start as its does.
func namesakes(log string) (paths []string) {
	stem, _ := splitName(log)
	entries, _ := os.ReadDir(filepath.Dir(log))
	for _, entry := range entries {
		if name := entry.Name(); name != filepath.Base(log) && strings.HasPrefix(name, stem) && entry.Type().IsRegular() {
			paths = append(paths, filepath.Join(filepath.Dir(log), name))
		}
	}
	return paths
}

func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// FollowRotating is Follow for a log that may be rotated. It first reads the copies that have appeared since the last read.
func (r *Run) FollowRotating(ctx context.Context, format *Format, lines Lines) error {
	f, err := r.file(ctx, format, lines.Path)
	if err != nil {
		return err
	}
	copies, err := r.unreadCopies(ctx, f)
	if err != nil {
		return err
	} else if len(copies) == 0 {
		lines.mayMove = true
		_, err := r.Follow(ctx, format, lines)
		return err
	}
	for _, path := range copies {
		r.Console.Notef("reading %s, a rotated copy of %s", path, filepath.Base(lines.Path))
		if err := r.readNext(ctx, f, lines, path); err != nil {
			return err
		}
		// Only the log itself is held to have problems, so a copy's are reported now or never.
		if err := r.reportProblems(ctx, path); err != nil {
			return err
		}
	}
	if err := r.readNext(ctx, f, lines, lines.Path); err != nil {
		return err
	}
	return r.save(ctx, f)
}

func (r *Run) finishMoved(ctx context.Context, f *file, lines Lines) error {
	for _, moved := range slices.DeleteFunc(namesakes(lines.Path), isCompressed) {
		if isContinued, _, err := r.resume(ctx, f, lines, moved); err != nil || isContinued {
			return err
		}
	}
	return nil
}

// readNext takes in the file at path as the log's next state.
func (r *Run) readNext(ctx context.Context, f *file, lines Lines, path string) error {
	if f.CursorOffset > 0 {
		if isContinued, _, err := r.resume(ctx, f, lines, path); err != nil || isContinued {
			return err
		}
	}
	_, err := r.readWhole(ctx, f, lines, path)
	return err
}

type rotatedCopy struct {
	FileID               int64
	Path, Stamp, Content string
}

// unreadCopies returns the first copy whose text is new, and all later ones, so that the latest line is read last.
func (r *Run) unreadCopies(ctx context.Context, f *file) (unread []string, err error) {
	known, err := store.Select[rotatedCopy](ctx, r.DB, "SELECT * FROM rotated_copies WHERE file_id = ?", f.ID)
	if err != nil {
		return nil, err
	}
	var present []rotatedCopy
	for _, path := range RotatedCopies(f.Path) {
		found := rotatedCopy{FileID: f.ID, Path: path, Stamp: Stamp(path)}
		if i := slices.IndexFunc(known, func(c rotatedCopy) bool { return c.Path == path && c.Stamp == found.Stamp }); i >= 0 {
			found = known[i]
		} else if found.Content, err = r.contentOf(path); err != nil {
			r.Console.Warnf("%v. Its lines count once it can be read; the rest of the ledger goes on", err)
			continue
		}
		present = append(present, found)
		if len(unread) > 0 || !slices.ContainsFunc(known, func(c rotatedCopy) bool { return c.Content == found.Content }) {
			unread = append(unread, path)
		}
	}
	if len(present) == len(known) && !slices.ContainsFunc(present, func(c rotatedCopy) bool { return !slices.Contains(known, c) }) {
		return nil, nil
	}
	if err := r.DB.Exec(ctx, "DELETE FROM rotated_copies WHERE file_id = ?", f.ID); err != nil {
		return nil, err
	}
	return unread, store.Insert(ctx, r.DB, "rotated_copies", present)
}

// contentOf identifies a file's text, whether or not it is compressed.
func (r *Run) contentOf(path string) (string, error) {
	file, err := r.open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := decompress(path, file)
	if err != nil {
		return "", err
	}
	content, err := fingerprintAll(text)
	return content, explainDamage(path, err)
}

// Stamp changes whenever a file does.
func Stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%d@%d;", info.Size(), info.ModTime().UnixNano())
}
