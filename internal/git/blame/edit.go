package blame

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/calib/calib/internal/git/gitlog"
)

// Why a file's lines cannot be traced.
var (
	errBinary = errors.New("binary files")
	errHuge   = fmt.Errorf("files over %d MiB or %d lines", largestFile>>20, mostFileLines)
)

const (
	largestFile   = 2 << 20
	mostFileLines = 50_000
	// A larger edit of one file is taken for data, whose names are not worth their memory.
	mostCodeLines, mostUnknownLines = 3000, 300
	// sniffed is how far git too looks for the NUL that marks a binary file.
	sniffed = 8000
)

var newline = []byte("\n")

func isUnreadable(err error) bool {
	return errors.Is(err, errBinary) || errors.Is(err, errHuge) || errors.Is(err, gitlog.ErrMissing)
}

// missingError says which blob the clone lacks.
type missingError struct{ blob gitlog.Hash }

func (missingError) Error() string { return gitlog.ErrMissing.Error() }
func (missingError) Unwrap() error { return gitlog.ErrMissing }

// readText reads a blob that is text. A zero blob is empty.
func readText(repo *gitlog.Repo, blob gitlog.Hash) ([]byte, error) {
	if blob.IsZero() {
		return nil, nil
	}
	text, err := repo.Blob(blob)
	switch {
	case errors.Is(err, gitlog.ErrTooLarge):
		return nil, errBinary // as git too takes a very large file to be
	case errors.Is(err, gitlog.ErrMissing):
		return nil, missingError{blob}
	case bytes.IndexByte(text[:min(len(text), sniffed)], 0) >= 0:
		return nil, errBinary
	}
	return text, err
}

func readTexts(repo *gitlog.Repo, change gitlog.Change) (before, after []byte, err error) {
	if after, err = readText(repo, change.New); err == nil {
		before, err = readText(repo, change.Old)
	}
	return before, after, err
}

// edit is how one version of a file differs from another.
type edit struct {
	// size counts the lines added and removed. The hunks pass over lines that differ only in white space or comments.
	size, addedLines int
	hunks            []hunk
	churn
}

// comparer compares versions, reusing its buffers.
type comparer struct{ before, after lines }

// lines is a text split up. A line's hash ignores the white space around it.
type lines struct {
	text   []byte
	starts []int
	hashes []uint64
}

func (l *lines) split(text []byte) {
	l.text, l.starts, l.hashes = text, append(l.starts[:0], 0), l.hashes[:0]
	end := 0
	for line := range bytes.Lines(text) {
		end += len(line)
		l.starts, l.hashes = append(l.starts, end), append(l.hashes, xxh3.Hash(bytes.TrimSpace(line)))
	}
}

func (l *lines) span(start, end int) []byte { return l.text[l.starts[start]:l.starts[end]] }

// compare reads only what lies between the first and the last difference. The code of a minor file is not looked into.
func (c *comparer) compare(before, after []byte, s syntax, isMinor bool) (e edit) {
	head, tail := sharedEnds(before, after)
	c.before.split(before[head : len(before)-tail])
	c.after.split(after[head : len(after)-tail])
	hunks := diff(c.before.hashes, c.after.hashes)
	e.size = c.size(hunks)
	e.addedLines = (e.size + len(c.after.hashes) - len(c.before.hashes)) / 2
	skipped := bytes.Count(before[:head], newline)
	if isData := e.size > mostCodeLines || s == (syntax{}) && e.size > mostUnknownLines; !isMinor && !isData {
		hunks = c.refine(hunks, skipped, s, s.endsInComment(before[:head], false), &e.churn)
	}
	for _, h := range hunks {
		e.hunks = append(e.hunks, h.shifted(skipped, skipped))
	}
	return e
}

// sharedEnds returns how many bytes of whole lines two texts share at their start and at their end.
func sharedEnds(a, b []byte) (head, tail int) {
	shorter := min(len(a), len(b))
	for _, step := range []int{4096, 64, 1} {
		for head+step <= shorter && bytes.Equal(a[head:head+step], b[head:head+step]) {
			head += step
		}
	}
	head = bytes.LastIndexByte(a[:head], '\n') + 1
	for _, step := range []int{4096, 64, 1} {
		for head+tail+step <= shorter && bytes.Equal(a[len(a)-tail-step:len(a)-tail], b[len(b)-tail-step:len(b)-tail]) {
			tail += step
		}
	}
	_, wholeLines, _ := bytes.Cut(a[len(a)-tail:], newline)
	return head, len(wholeLines)
}

// size counts as git does, so a line that was only indented anew is one removed and one added.
func (c *comparer) size(hunks []hunk) (size int) {
	oldLine, newLine := 0, 0
	end := hunk{len(c.before.hashes), len(c.before.hashes), len(c.after.hashes), len(c.after.hashes)}
	for _, h := range append(hunks[:len(hunks):len(hunks)], end) {
		if !bytes.Equal(c.before.span(oldLine, h.oldStart), c.after.span(newLine, h.newStart)) {
			for ; oldLine < h.oldStart; oldLine, newLine = oldLine+1, newLine+1 {
				if !bytes.Equal(c.before.span(oldLine, oldLine+1), c.after.span(newLine, newLine+1)) {
					size += 2
				}
			}
		}
		size, oldLine, newLine = size+h.oldLines()+h.newLines(), h.oldEnd, h.newEnd
	}
	return size
}

// refine compares the code within each hunk, and notes what came and went. The hunks start after some skipped lines.
func (c *comparer) refine(rough []hunk, skipped int, s syntax, isInComment bool, noted *churn) (hunks []hunk) {
	var read hunk // the comment state is known up to its starts
	isOldInComment, isNewInComment := isInComment, isInComment
	for _, h := range rough {
		isOldInComment = s.endsInComment(c.before.span(read.oldStart, h.oldStart), isOldInComment)
		isNewInComment = s.endsInComment(c.after.span(read.newStart, h.newStart), isNewInComment)
		read = h
		before, after := s.parse(c.before.span(h.oldStart, h.oldEnd), isOldInComment), s.parse(c.after.span(h.newStart, h.newEnd), isNewInComment)
		var kept gaps
		oldLine, newLine := 0, 0
		end := hunk{len(before.hashes), len(before.hashes), len(after.hashes), len(after.hashes)}
		for _, changed := range append(diff(before.hashes, after.hashes), end) {
			for ; oldLine < changed.oldStart; oldLine, newLine = oldLine+1, newLine+1 {
				kept.match(before.places[oldLine], after.places[newLine], 1)
			}
			noted.noteUnlessRelaid(before, after, changed, h.shifted(skipped, skipped))
			oldLine, newLine = changed.oldEnd, changed.newEnd
		}
		kept.match(h.oldLines(), h.newLines(), 0)
		for _, part := range kept.hunks {
			hunks = append(hunks, part.shifted(h.oldStart, h.newStart))
		}
	}
	return hunks
}
