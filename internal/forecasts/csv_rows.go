package forecasts

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
)

var (
	errOpenQuote = errors.New("a quote opens here and is never closed; close it, or double it if it is part of the text")
	errLongRow   = fmt.Errorf("the row is longer than %d MiB; shorten it, or close its quote", jsonl.MaxLine>>20)
)

// csvRows cuts a file into its rows that are not blank, leaving their cells to be split when they are decoded.
func (f file) csvRows(ctx context.Context, separators string) records {
	return f.records(ctx, func(text io.Reader) nextRecord {
		rows := bufio.NewScanner(text)
		rows.Buffer(make([]byte, 256<<10), jsonl.MaxLine)
		rows.Split((&rowCutter{separators: separators}).cut)
		line := int64(1)
		return func() (ingest.Record, error) {
			// After a failed read the scanner still offers what it has, which is no whole row.
			for rows.Scan() && rows.Err() == nil {
				record := ingest.Record{Line: line, Raw: strings.TrimPrefix(rows.Text(), "\uFEFF")}
				if line += 1 + lineBreaks(record.Raw); strings.TrimLeft(record.Raw, anySeparator+` "`+"\u00a0") != "" {
					return record, nil
				}
			}
			err := rows.Err()
			if err == nil {
				return ingest.Record{}, io.EOF
			} else if errors.Is(err, bufio.ErrTooLong) {
				err = errLongRow
			}
			return ingest.Record{}, fmt.Errorf("%s:%d: %w", f.path, line, err)
		}
	})
}

func lineBreaks(text string) int64 {
	return int64(max(strings.Count(text, "\n"), strings.Count(text, "\r")))
}

// rowCutter keeps its place in a row from one read to the next, so that each byte is looked at once.
type rowCutter struct {
	separators string

	seen               int
	isQuoted, isInText bool
}

// cut is a bufio.SplitFunc that ends a row at LF, CRLF or CR, unless that is inside a quoted cell.
func (r *rowCutter) cut(data []byte, isAtEnd bool) (advance int, row []byte, err error) {
	for ; r.seen < len(data); r.seen++ {
		switch c, rest := data[r.seen], data[r.seen+1:]; {
		case r.isQuoted || c != '\r' && c != '\n':
			r.pass(c)
		case c == '\r' && len(rest) == 0 && !isAtEnd:
			return 0, nil, nil
		case c == '\r' && len(rest) > 0 && rest[0] == '\n':
			return r.end(data, len("\r\n"))
		default:
			return r.end(data, 1)
		}
	}
	switch {
	case !isAtEnd || len(data) == 0:
		return 0, nil, nil
	case r.isQuoted:
		return 0, nil, errOpenQuote
	}
	return r.end(data, 0)
}

// pass notes one byte of a row. A quote counts only at the start of a cell, and a doubled one closes and opens again.
func (r *rowCutter) pass(c byte) {
	if c == '"' && !r.isInText {
		r.isQuoted = !r.isQuoted
	} else if !r.isQuoted && c != ' ' {
		r.isInText = strings.IndexByte(r.separators, c) < 0
	}
}

func (r *rowCutter) end(data []byte, lineEnd int) (advance int, row []byte, err error) {
	row = data[:r.seen]
	*r = rowCutter{separators: r.separators}
	return len(row) + lineEnd, row, nil
}
