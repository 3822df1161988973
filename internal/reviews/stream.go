package reviews

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/tidwall/gjson"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
)

type records = iter.Seq2[ingest.Record, error]

// objects yields what a JSON or JSONL file lists, one at a time: gh prints a whole list on one line,
// which may be far longer than a line that calib holds in memory. It can be ranged over again.
func objects(ctx context.Context, run *ingest.Run, path string) records {
	return func(yield func(ingest.Record, error) bool) {
		file, err := run.Open(path)
		if err != nil {
			yield(ingest.Record{}, err)
			return
		}
		defer file.Close()
		text := bufio.NewReader(jsonl.Decode(file))
		head, _ := text.Peek(text.Size())
		firstLine, _, _ := bytes.Cut(bytes.TrimSpace(head), []byte("\n"))
		all := run.Lines(ctx, path)
		if jsonl.OpensDocument(string(bytes.TrimSpace(firstLine))) {
			all = newStream(path, text).elements
		}
		for record, err := range all {
			if !yield(record, cmp.Or(err, ctx.Err())) {
				return
			}
		}
	}
}

// stream reads JSON values that follow one another, and knows the line on which each starts.
type stream struct {
	path    string
	decoder *json.Decoder
	// ahead is what the decoder has read beyond offset, which is on line.
	ahead        bytes.Buffer
	offset, line int64
}

func newStream(path string, text io.Reader) *stream {
	s := &stream{path: path, line: 1}
	s.decoder = json.NewDecoder(io.TeeReader(text, s))
	return s
}

var errTooLong = fmt.Errorf("a pull request is longer than %d MiB", jsonl.MaxLine>>20)

func (s *stream) Write(text []byte) (int, error) {
	if s.ahead.Len() > jsonl.MaxLine {
		return 0, errTooLong
	}
	return s.ahead.Write(text)
}

// elements yields the elements of each array, and any value that is not in one.
func (s *stream) elements(yield func(ingest.Record, error) bool) {
	for isInArray := false; ; {
		hasMore := s.decoder.More()
		next := s.advance()
		if hasMore && (isInArray || next != '[') {
			record, err := s.element()
			if !yield(record, err) || err != nil {
				return
			}
			continue
		}
		if _, err := s.decoder.Token(); err != nil {
			if isInArray || !errors.Is(err, io.EOF) {
				yield(ingest.Record{}, s.explain(s.line, err))
			}
			return
		}
		isInArray = !isInArray
	}
}

// advance moves to the start of the next value or bracket, and returns its first byte.
func (s *stream) advance() byte {
	end := s.decoder.InputOffset()
	s.line += int64(bytes.Count(s.ahead.Next(int(end-s.offset)), []byte("\n")))
	s.offset = end
	if s.ahead.Len() == 0 {
		return 0
	}
	return s.ahead.Bytes()[0]
}

func (s *stream) element() (ingest.Record, error) {
	var raw json.RawMessage
	err := s.decoder.Decode(&raw)
	text := s.ahead.Bytes()
	separator := text[:len(text)-len(bytes.TrimLeft(text, ", \t\r\n"))]
	line := s.line + int64(bytes.Count(separator, []byte("\n")))
	if err != nil {
		return ingest.Record{}, s.explain(line, err)
	}
	// Without its layout, a pull request is the same event however the file was printed.
	return ingest.Record{Line: line, Raw: gjson.GetBytes(raw, "@ugly").Raw}, nil
}

func (s *stream) explain(line int64, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the list is cut off")
	} else if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		err = fmt.Errorf("what starts here is not valid JSON (%w)", err)
	}
	return fmt.Errorf("%s:%d: %w; %s", s.path, line, err, saveAdvice)
}
