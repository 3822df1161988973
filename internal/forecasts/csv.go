package forecasts

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
)

const (
	anySeparator = ",;\t|"
	// mostTitleRows is how far down the header may be.
	mostTitleRows = 50
	longestHeader = 4 << 20
	mostCells     = 100_000
)

// tableOfCSV finds the header: the first row that, split at some separator, names the columns.
func (f file) tableOfCSV(ctx context.Context) (*table, error) {
	failure, widest, seen := fmt.Errorf("%s is empty; give it a header row", f.path), 0, 0
	for record, err := range f.csvRows(ctx, anySeparator) {
		if seen++; err != nil || seen > mostTitleRows {
			return nil, cmp.Or(err, failure)
		}
		if len(record.Raw) > longestHeader && widest == 0 {
			return nil, fmt.Errorf("%s:%d: the header is longer than %d MiB; drop columns, or check the line ends", f.path, record.Line, longestHeader>>20)
		} else if len(record.Raw) > longestHeader {
			return nil, failure
		}
		for separator := range strings.SplitSeq(anySeparator, "") {
			header, _ := splitCells(record.Raw, separator)
			if f.lacksResolutions(header) {
				return f.withResolutions(ctx, header, separator, below(record, f.csvRows(ctx, separator)))
			}
			l, err := findColumns(header, f.options)
			if err == nil {
				l.fitTo(header, separator)
				return &table{l, f.path, header, below(record, f.csvRows(ctx, separator))}, nil
			}
			if !utf8.ValidString(record.Raw) || strings.Contains(record.Raw, "\x00") {
				err = fmt.Errorf("%w. This row is also %w", err, errNotUTF8)
			}
			// The row with the most words is the likeliest header.
			if named := slices.DeleteFunc(header, func(cell string) bool { return !strings.ContainsFunc(cell, unicode.IsLetter) }); len(named) > widest {
				failure, widest = fmt.Errorf("%s:%d: %w", f.path, record.Line, err), len(named)
			}
		}
	}
	return nil, failure
}

func (l *layout) fitTo(header []string, separator string) {
	l.Separator, l.Width, l.Unnamed = separator, len(header), len(header)-filledWidth(header)
	if hasHeading(header[len(header)-1:], metaculusLast) {
		l.Unnamed++
	}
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

func splitCells(raw, separator string) (cells []string, err error) {
	switch {
	case len(raw) > mostCells && countUnquoted(raw, separator) >= mostCells:
		return nil, fmt.Errorf("the row has more than %d cells; drop those that calib does not read", mostCells)
	case !strings.Contains(raw, `"`):
		cells = strings.Split(raw, separator)
	default:
		reader := csv.NewReader(strings.NewReader(raw))
		reader.Comma, reader.TrimLeadingSpace = rune(separator[0]), separator != "\t"
		// Only a row of several lines is held to strict quoting, since there a stray quote may have swallowed rows.
		reader.LazyQuotes = !strings.ContainsAny(raw, "\r\n")
		if cells, err = reader.Read(); err != nil {
			return nil, fmt.Errorf("a stray quote joins this row to the next %s; close it, or double it if it is part of the text",
				render.Count(lineBreaks(raw), "line"))
		}
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells, nil
}

func countUnquoted(raw, separator string) (count int) {
	quotes := rowCutter{separators: separator}
	for i := range len(raw) {
		if quotes.pass(raw[i]); raw[i] == separator[0] && !quotes.isQuoted {
			count++
		}
	}
	return count
}

// filledWidth counts the cells up to the last that holds anything.
func filledWidth(cells []string) int {
	width := len(cells)
	for width > 0 && cells[width-1] == "" {
		width--
	}
	return width
}

func (l *layout) csvCells(raw string) (cells, error) {
	split, err := splitCells(raw, l.Separator)
	if err != nil {
		return cells{}, err
	}
	row := cells{list: split}
	if len(split) < l.Width-l.Unnamed || filledWidth(split) > l.Width || l.IsUnpadded && len(split) > l.Width {
		return row, fmt.Errorf("the row has %s and the header %d; add the missing ones, or quote any that holds a %q",
			render.Count(len(split), "cell"), l.Width, l.Separator)
	}
	return row, nil
}
