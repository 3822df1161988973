package ingest

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/calib/calib/internal/jsonl"
)

// Document is a file that is read whole whenever it changes.
type Document struct {
	Path string
	// Fingerprint changes when the records might have.
	Fingerprint string
	// IsIncrement says that Open gives only the records that are new, for a log that is no file of lines.
	IsIncrement bool
	// Open is called only if the fingerprint changed. The context is whatever decoding needs beside a record.
	Open func() (context string, records iter.Seq2[Record, error], err error)
}

// Fingerprint identifies a document's text.
func Fingerprint(text string) string { return fmt.Sprintf("%016x", xxh3.HashString(text)) }

// FingerprintFile identifies a file's bytes without holding them.
func FingerprintFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", explainAccess(path, err)
	}
	defer file.Close()
	return fingerprintAll(file)
}

func fingerprintAll(text io.Reader) (string, error) {
	hash := xxh3.New()
	_, err := io.Copy(hash, text)
	return fmt.Sprintf("%016x", hash.Sum64()), err
}

// Mirror reads a document. Records up to the first difference keep their events, so a document
// that only grew costs only its growth.
func (r *Run) Mirror(ctx context.Context, format *Format, document Document) error {
	f, err := r.file(ctx, format, document.Path)
	if err != nil || f.Fingerprint == document.Fingerprint && f.CursorOffset == 0 {
		return err
	}
	readContext, records, err := document.Open()
	if err != nil {
		return err
	}
	if readContext != f.Context {
		if _, err := r.reset(ctx, f); err != nil {
			return err
		}
	}
	*f = file{ID: f.ID, Path: f.Path, Context: readContext, Fingerprint: document.Fingerprint, format: f.format}
	if document.IsIncrement {
		f.CursorEventID = pastAllEvents
	}
	if _, err := r.absorb(ctx, f, records); err != nil {
		return err
	}
	f.CursorEventID = 0 // a document has no cursor, should the file become JSONL
	return r.save(ctx, f)
}

// Records streams records that are at hand.
func Records(records []Record) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
	}
}

// Elements makes a record of each element of a JSON array, or of a lone object.
func Elements(path, text string) ([]Record, error) {
	document, err := jsonl.ParseDocument(path, text)
	if err != nil {
		return nil, err
	}
	var records []Record
	line, rest := int64(1), text
	for _, element := range document.Array() {
		before, _, _ := strings.Cut(rest, element.Raw)
		line, rest = line+int64(strings.Count(before, "\n")), rest[len(before):]
		records = append(records, Record{Line: line, Raw: element.Raw})
	}
	return records, nil
}

// FirstLine returns a file's first line that is not blank.
func FirstLine(path string) (string, error) {
	for line, err := range jsonl.FileLines(path) {
		if err != nil {
			return "", explainAccess(path, err)
		}
		return string(line.Text), nil
	}
	return "", nil
}

// Head returns up to n of a file's first bytes.
func Head(path string, n int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", explainAccess(path, err)
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, int64(n)))
	return string(head), err
}

// Lines yields every line of a file, from its start.
func (r *Run) Lines(ctx context.Context, path string) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		text, err := r.Open(path)
		if err != nil {
			yield(Record{}, err)
			return
		}
		defer text.Close()
		for line, err := range jsonl.Lines(text) {
			if !yield(LineRecord(line), cmp.Or(err, ctx.Err())) {
				return
			}
		}
	}
}

// FirstLines yields the start of each of a file's first lines, which is enough to tell its kind by.
func FirstLines(path string) iter.Seq[[]byte] {
	const mostLines, mostBytes = 200, 16 << 10
	return func(yield func([]byte) bool) {
		seen := 0
		for line, err := range jsonl.FileLines(path) {
			if seen++; err != nil || seen > mostLines || !yield(line.Text[:min(len(line.Text), mostBytes)]) {
				return
			}
		}
	}
}
