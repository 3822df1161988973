package jsonl

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strconv"

	"github.com/zeebo/xxh3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the longest line, and the largest document, that calib holds in memory.
const MaxLine = 64 << 20

const (
	bufferSize = 256 << 10
	keptOfLong = 200
)

// Decode turns a file's bytes into UTF-8, following its byte-order mark.
func Decode(r io.Reader) io.Reader { return DecodeAs(r, transform.Nop) }

// DecodeAs is Decode for a file that, unless it has such a mark, needs the given decoder.
func DecodeAs(r io.Reader, decoder transform.Transformer) io.Reader {
	return transform.NewReader(bufio.NewReaderSize(r, bufferSize), unicode.BOMOverride(decoder))
}

// ReadAll returns a whole document as text.
func ReadAll(r io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(Decode(r), MaxLine+1))
	if len(text) > MaxLine {
		return "", fmt.Errorf("larger than %d MiB; split it", MaxLine>>20)
	}
	return string(text), err
}

// ReadFile returns a whole file as text.
func ReadFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := ReadAll(file)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Cursor is a place just after a newline. Its fingerprint covers all the text before it,
// since neither an inode nor a first line nor a size shows that a file only grew.
type Cursor struct {
	Offset, Line int64
	Fingerprint  string
}

// Line is one non-blank line, trimmed, or the lines of a pretty-printed object, joined.
type Line struct {
	Number int64
	// Text is valid until the next line is read.
	Text []byte
	// IsTail is true for what follows the last newline; a writer may still be adding to it.
	IsTail bool
	// IsTooLong is true for a line over MaxLine, of which Text is only the start.
	IsTooLong bool
}

// Reader reads lines and keeps a cursor.
type Reader struct {
	text    *bufio.Reader
	hash    *xxh3.Hasher
	cursor  Cursor
	long    []byte
	isAtEnd bool
}

// NewReader reads a file's lines from the start.
func NewReader(r io.Reader) *Reader {
	return &Reader{text: bufio.NewReaderSize(Decode(r), bufferSize), hash: xxh3.New()}
}

// Lines yields each non-blank line of a text, and then any failure to read it.
func Lines(text io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		for reader := NewReader(text); ; {
			if line, err := reader.Next(); errors.Is(err, io.EOF) || !yield(line, err) || err != nil {
				return
			}
		}
	}
}

// FileLines is Lines for a file, which it opens and closes.
func FileLines(path string) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(Line{}, err)
			return
		}
		defer file.Close()
		Lines(file)(yield)
	}
}

// Skip moves a new reader to a saved cursor. If the text before it has changed, Skip returns
// false and the reader is of no further use.
func (r *Reader) Skip(to Cursor) (bool, error) {
	if _, err := io.CopyN(r.hash, r.text, to.Offset); errors.Is(err, io.EOF) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	r.cursor = to
	return to.Offset == 0 || r.fingerprint() == to.Fingerprint, nil
}

func (r *Reader) fingerprint() string { return strconv.FormatUint(r.hash.Sum64(), 16) }

// Cursor is the place after the last newline, once Next has returned io.EOF.
func (r *Reader) Cursor() Cursor { return r.cursor }

// Next returns the next non-blank line, or io.EOF.
func (r *Reader) Next() (Line, error) {
	for !r.isAtEnd {
		line, err := r.read()
		if err != nil {
			return Line{}, err
		}
		// Joined files carry byte-order marks in the middle, and a writer that keeps its place in a truncated file leaves NULs.
		line.Text = bytes.TrimSpace(bytes.TrimPrefix(bytes.TrimLeft(line.Text, "\x00"), []byte("\uFEFF")))
		if len(line.Text) > 0 || line.IsTooLong {
			return line, nil
		}
	}
	return Line{}, io.EOF
}

func (r *Reader) read() (Line, error) {
	if object := r.peekIndented(); len(object) > 0 {
		return r.readIndented(object)
	}
	line := Line{Number: r.cursor.Line + 1}
	r.long = r.long[:0]
	for length := 0; ; {
		piece, err := r.text.ReadSlice('\n')
		if err != nil && length == 0 {
			r.cursor.Fingerprint = r.fingerprint() // this may be the tail, which the cursor must not cover
		}
		_, _ = r.hash.Write(piece)
		length += len(piece)
		line.Text = piece
		if err != nil || length > len(piece) {
			line.IsTooLong = length > MaxLine+len("\n")
			line.Text = r.gather(piece, line.IsTooLong)
		}
		switch {
		case err == nil:
			r.cursor.Offset += int64(length)
			r.cursor.Line++
			return line, nil
		case errors.Is(err, io.EOF):
			line.IsTail, r.isAtEnd = true, true
			return line, nil
		case !errors.Is(err, bufio.ErrBufferFull):
			return line, err
		}
	}
}

// gather joins the pieces of a line that is longer than the buffer.
func (r *Reader) gather(piece []byte, isTooLong bool) []byte {
	if isTooLong {
		return r.long[:keptOfLong]
	}
	if needed := len(r.long) + len(piece); needed > cap(r.long) {
		// Growing in few, large steps leaves little garbage behind.
		r.long = append(make([]byte, 0, min(4*needed, MaxLine+1)), r.long...)
	}
	r.long = append(r.long, piece...)
	return r.long
}
