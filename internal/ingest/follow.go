package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

// Lines is a JSONL file to follow. One that does not exist is empty.
type Lines struct {
	Path string
	// Context is whatever decoding needs beside a line. A file keeps its first, even if it is renamed.
	Context string
	// Marker, if set, is stored as line 0 once the file has any line.
	Marker string
	// Keep, if set, picks the lines that are worth storing.
	Keep func(line []byte) bool
	// Attach, if set, returns what belongs to a line but is kept outside the file.
	Attach func(line string) (string, error)

	// mayMove says that the file may turn up as a namesake. If one continues what was read, the rest of it is read first.
	mayMove bool
}

// Follow reads a file from where the last read stopped, or whole if it did more than grow.
// It reports whether the file has lost any line that it held.
func (r *Run) Follow(ctx context.Context, format *Format, lines Lines) (hasShrunk bool, err error) {
	f, err := r.file(ctx, format, lines.Path)
	if err != nil {
		return false, err
	}
	lines.Context = cmp.Or(f.Context, lines.Context)
	f.Context = lines.Context
	isContinued, result, err := r.resume(ctx, f, lines, lines.Path)
	if hasShrunk = result.isReleased; err == nil && !isContinued {
		hasShrunk, err = r.restart(ctx, f, lines)
	}
	if err != nil {
		return false, err
	}
	return hasShrunk, r.save(ctx, f)
}

// FollowOnly makes the given files, of which any may be unnamed, the source's only ones of a format.
// Their events keep the order of the files. It reports whether any line was lost.
func (r *Run) FollowOnly(ctx context.Context, format *Format, paths ...string) (hasShrunk bool, err error) {
	if hasShrunk, err = r.Retain(ctx, format, paths...); err != nil {
		return false, err
	}
	for i, path := range paths {
		if path == "" {
			continue
		}
		before := r.nextID
		hasLost, err := r.Follow(ctx, format, Lines{Path: path})
		if err == nil && r.nextID != before && i < len(paths)-1 {
			_, err = r.Retain(ctx, format, paths[:i+1]...)
		}
		if err != nil {
			return false, err
		}
		hasShrunk = hasShrunk || hasLost
	}
	return hasShrunk, nil
}

func (r *Run) restart(ctx context.Context, f *file, lines Lines) (hasShrunk bool, err error) {
	if lines.mayMove {
		if err := r.finishMoved(ctx, f, lines); err != nil {
			return false, err
		}
	}
	if Exists(lines.Path) {
		r.Console.Notef("%s was edited, truncated or replaced; reading it again whole", lines.Path)
	} else {
		r.Console.Notef("%s is gone; it reads as empty", lines.Path)
	}
	return r.readWhole(ctx, f, lines, lines.Path)
}

// readWhole reads a file from its start. Lines keep their events up to the first difference. A log's lost
// lines go on counting, so it may have to start afresh, for each line to be the latest of its identity again.
func (r *Run) readWhole(ctx context.Context, f *file, lines Lines, path string) (hasShrunk bool, err error) {
	result, err := r.reread(ctx, f, lines, path, f.format.IsLog && !f.format.IsShared)
	if err == nil && f.format.IsLog && result.isOutOfOrder {
		_, err = r.reread(ctx, f, lines, path, true)
	}
	return result.isReleased, err
}

func (r *Run) reread(ctx context.Context, f *file, lines Lines, path string, isAfresh bool) (absorbed, error) {
	err := store.Flush(ctx, r.events, r.problems) // what this run has added is compared too
	if err == nil && isAfresh {
		_, err = r.reset(ctx, f)
	}
	if err != nil {
		return absorbed{}, err
	}
	*f = file{ID: f.ID, Path: f.Path, Context: lines.Context, format: f.format, isRewritten: f.format.IsShared}
	_, result, err := r.resume(ctx, f, lines, path)
	return result, err
}

// resume reads the file at path from f's cursor, if it still has the text before the cursor.
func (r *Run) resume(ctx context.Context, f *file, lines Lines, path string) (isContinued bool, result absorbed, err error) {
	text, err := r.open(path)
	if err != nil {
		return false, result, err
	}
	defer text.Close()
	reader, err := f.readerAfter(ctx, path, text)
	if err != nil || reader == nil {
		return false, result, err
	}
	if lines.Path = path; f.CursorEventID != 0 {
		lines.Marker = ""
	}
	if result, err = r.absorb(ctx, f, r.records(ctx, reader, lines)); err != nil {
		return false, result, err
	}
	cursor := reader.Cursor()
	f.CursorOffset, f.CursorLine, f.Fingerprint = cursor.Offset, cursor.Line, cursor.Fingerprint
	return true, result, nil
}

// readerAfter returns a reader at f's cursor, or nil if the text before it has changed.
func (f *file) readerAfter(ctx context.Context, path string, text meteredFile) (*jsonl.Reader, error) {
	cursor := jsonl.Cursor{Offset: f.CursorOffset, Line: f.CursorLine, Fingerprint: f.Fingerprint}
	if !isCompressed(path) {
		return jsonl.Resume(ctx, text, cursor)
	}
	stream, err := decompress(path, text)
	if err != nil {
		return nil, err
	}
	return jsonl.ResumeStream(stream, cursor)
}

func (r *Run) records(ctx context.Context, reader *jsonl.Reader, lines Lines) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for {
			line, err := reader.Next()
			if errors.Is(err, io.EOF) {
				return
			} else if err = errors.Join(err, ctx.Err()); err != nil {
				yield(Record{}, err)
				return
			}
			if lines.Marker != "" && !yield(Record{Raw: lines.Marker, isTail: line.IsTail}, nil) {
				return
			}
			lines.Marker = ""
			if lines.Keep != nil && !lines.Keep(line.Text) {
				continue
			}
			record := LineRecord(line)
			if line.IsTail && !line.IsTooLong && isUnfinished(record.Raw) {
				r.Console.Notef("%s:%d: the last line is unfinished; it will be read once it ends", lines.Path, line.Number)
				return
			}
			if lines.Attach != nil && !line.IsTooLong {
				record.Attachment, err = lines.Attach(record.Raw)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// isUnfinished reports whether a tail may yet become a line. Several that end in a bare CR never will.
func isUnfinished(tail string) bool {
	_, err := jsonl.ParseObject(tail)
	return err != nil && !errors.Is(err, jsonl.ErrBareCR)
}

// LineRecord makes a record of a line.
func LineRecord(line jsonl.Line) Record {
	record := Record{Line: line.Number, Raw: string(line.Text), isTail: line.IsTail}
	if line.IsTooLong {
		record.Fault = fmt.Sprintf("the line is longer than %d MiB; shorten it, or split it with LF line ends", jsonl.MaxLine>>20)
	}
	return record
}
