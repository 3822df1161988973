package forecasts

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
)

const (
	separators = ",;\t|"
	// mostTitleRows is how far down the header may be.
	mostTitleRows = 50
)

var errOpenQuote = errors.New("a quote opens here and is never closed; close it, or double it if it is part of the text")

// csvRows cuts a file into rows, leaving their cells to be split when they are decoded.
func csvRows(ctx context.Context, run *ingest.Run, path string) records {
	return func(yield func(ingest.Record, error) bool) {
		file, err := run.Open(path)
		if err != nil {
			yield(ingest.Record{}, err)
			return
		}
		defer file.Close()
		rows := bufio.NewScanner(jsonl.Decode(file))
		rows.Buffer(make([]byte, 256<<10), jsonl.MaxLine)
		rows.Split(scanRow)
		line := int64(1)
		for rows.Scan() && ctx.Err() == nil {
			text := strings.TrimPrefix(rows.Text(), "\uFEFF")
			if strings.Trim(text, separators+` "`+"\u00a0") != "" && !yield(ingest.Record{Line: line, Raw: text}, nil) {
				return
			}
			line += 1 + int64(max(strings.Count(text, "\n"), strings.Count(text, "\r")))
		}
		if err = cmp.Or(ctx.Err(), rows.Err()); errors.Is(err, bufio.ErrTooLong) {
			err = fmt.Errorf("the row is longer than %d MiB; shorten it, or close its quote", jsonl.MaxLine>>20)
		}
		if err != nil {
			yield(ingest.Record{}, fmt.Errorf("%s:%d: %w", path, line, err))
		}
	}
}

// scanRow is a bufio.SplitFunc that ends a row at LF, CRLF or CR, unless that is inside a quoted cell.
func scanRow(data []byte, isAtEnd bool) (advance int, row []byte, err error) {
	isQuoted, canOpen := false, true
	for i, c := range data {
		switch {
		case c == '"' && (isQuoted || canOpen):
			isQuoted, canOpen = !isQuoted, true // a doubled quote closes and opens again
		case isQuoted:
		case c == '\r' && i+1 == len(data) && !isAtEnd:
			return 0, nil, nil
		case c == '\r' && i+1 < len(data) && data[i+1] == '\n':
			return i + 2, data[:i], nil
		case c == '\r' || c == '\n':
			return i + 1, data[:i], nil
		case c != ' ':
			canOpen = strings.IndexByte(separators, c) >= 0
		}
	}
	switch {
	case !isAtEnd || len(data) == 0:
		return 0, nil, nil
	case isQuoted:
		return 0, nil, errOpenQuote
	}
	return len(data), data, nil
}

func splitCells(raw, separator string) (cells []string, err error) {
	if !strings.Contains(raw, `"`) {
		cells = strings.Split(raw, separator)
	} else {
		reader := csv.NewReader(strings.NewReader(raw))
		reader.Comma, reader.TrimLeadingSpace = rune(separator[0]), separator != "\t"
		// Only a row of several lines is held to strict quoting, since there a stray quote may have swallowed rows.
		reader.LazyQuotes = !strings.ContainsAny(raw, "\r\n")
		if cells, err = reader.Read(); err != nil {
			return nil, errors.New("a stray quote joins this row to the next ones; close it, or double it if it is part of the text")
		}
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells, nil
}

func (l layout) csvCells(raw string) (func(*column) string, error) {
	cells, err := splitCells(raw, l.Separator)
	if err != nil {
		return nil, err
	}
	isTooWide := len(cells) > l.Width && strings.Join(cells[l.Width:], "") != ""
	if isTooWide || slices.ContainsFunc(l.Probability, func(c *column) bool { return c.Index >= len(cells) }) {
		return nil, fmt.Errorf("the row has %s and the header %d; add the missing ones, or quote any that holds a %q",
			render.Count(len(cells), "cell"), l.Width, l.Separator)
	}
	return func(c *column) string {
		if c == nil || c.Index >= len(cells) {
			return ""
		}
		return cells[c.Index]
	}, nil
}

// layoutOfCSV finds the header: the first row that, split at some separator, names the columns.
func layoutOfCSV(path string, rows records, options Options) (layout, records, error) {
	failure, widest, seen := fmt.Errorf("%s is empty; give it a header row", path), 0, 0
	for record, err := range rows {
		if seen++; err != nil || seen > mostTitleRows {
			return layout{}, nil, cmp.Or(err, failure)
		}
		for _, separator := range strings.Split(separators, "") {
			header, _ := splitCells(record.Raw, separator)
			l, err := findColumns(header, options)
			if err == nil {
				l.Separator, l.Width = separator, len(header)
				return l, below(record, rows), nil
			}
			// The row with the most words is the likeliest header.
			if named := slices.DeleteFunc(header, func(cell string) bool { return !strings.ContainsFunc(cell, unicode.IsLetter) }); len(named) > widest {
				failure, widest = fmt.Errorf("%s:%d: %w", path, record.Line, err), len(named)
			}
		}
	}
	return layout{}, nil, failure
}

// below yields the rows under a header, bar its repeats in files that were joined.
func below(header ingest.Record, rows records) records {
	return func(yield func(ingest.Record, error) bool) {
		for record, err := range rows {
			if (err != nil || record.Line > header.Line && record.Raw != header.Raw) && !yield(record, err) {
				return
			}
		}
	}
}
