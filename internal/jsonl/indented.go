package jsonl

import (
	"bytes"
	"errors"
	"io"
)

// peekIndented returns the lines of a pretty-printed object, if one is next and fits the buffer. That is a lone {,
// lines that are indented further, and a } under the {. Going by indentation means that a torn line cannot swallow good ones.
func (r *Reader) peekIndented() []byte {
	const opening = 64 // enough for an indent and a brace, and to turn ordinary lines away quickly
	for size := opening; size <= bufferSize; size *= 4 {
		ahead, err := r.text.Peek(size)
		switch length, isOpen := measureIndented(ahead); {
		case !isOpen:
			return ahead[:length]
		case errors.Is(err, io.EOF):
			return ahead // the file ends before the object's last line does
		case err != nil:
			return nil
		}
	}
	return nil
}

// measureIndented returns the length of the object that text starts with, or 0. It is open if text ends too early to tell.
func measureIndented(text []byte) (length int, isOpen bool) {
	indent := indentOf(text)
	if rest, isBrace := bytes.CutPrefix(text[indent:], []byte("{")); !isBrace || !bytes.HasPrefix(bytes.TrimLeft(rest, " \r"), []byte("\n")) {
		return 0, false
	}
	for line := range bytes.Lines(text) {
		isOpening := length == 0
		length += len(line)
		switch content := bytes.TrimSpace(line); {
		case isOpening, len(content) == 0, indentOf(line) > indent:
		case content[0] != '}':
			return 0, false
		case line[len(line)-1] == '\n':
			return length, false
		}
	}
	return 0, true
}

func indentOf(line []byte) int {
	indent := 0
	for indent < len(line) && (line[indent] == ' ' || line[indent] == '\t') {
		indent++
	}
	return indent
}

// readIndented takes the lines that peekIndented found as one.
func (r *Reader) readIndented(object []byte) (Line, error) {
	line := Line{Number: r.cursor.Line + 1}
	r.long = r.long[:0]
	for piece := range bytes.Lines(object) {
		r.long = append(append(r.long, bytes.TrimSpace(piece)...), ' ')
	}
	line.Text = bytes.TrimSuffix(bytes.TrimSpace(r.long), []byte(",")) // an element of an array
	if _, isOpen := measureIndented(object); isOpen {
		r.cursor.Fingerprint = r.fingerprint()
		line.IsTail, r.isAtEnd = true, true
		return line, nil
	}
	_, _ = r.hash.Write(object)
	r.cursor.Offset += int64(len(object))
	r.cursor.Line += int64(bytes.Count(object, []byte("\n")))
	_, err := r.text.Discard(len(object))
	return line, err
}
