package ingest

import (
	"context"
	"database/sql"
	"slices"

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
