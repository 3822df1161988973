// Package render writes rows in every output format, and keeps users' text from acting as anything else.
package render

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strings"
)

// Row holds nil, an integer, a float64, a bool, a string or a []byte in each cell, as SQL gives them.
// For people a cell may also be a Link, and for JSON a Grid.
type Row []any

// Nullable makes a cell of a value that may be absent.
func Nullable[T any](value *T) any {
	if value == nil {
		return nil
	}
	return *value
}

// Table is a stream of rows.
type Table struct {
	Columns []string
	Rows    iter.Seq2[Row, error]
	// Brief, if set, picks the columns that people are shown. "name:label" relabels one.
	Brief []string
	// Booleans are columns whose 0 and 1 mean false and true.
	Booleans []string
	// Optional are columns in which null means "none" rather than "unmeasured".
	Optional []string
	// AsList shows people each row as a list, even if the columns would fit.
	AsList bool
}

// NewTable makes a table of the given rows.
func NewTable(columns []string, rows ...Row) Table { return Grid{columns, rows}.Table() }

// Showing picks the columns that people are shown, as Brief does.
func (t Table) Showing(columns ...string) Table {
	t.Brief = columns
	return t
}

func (t Table) header() Row {
	header := make(Row, len(t.Columns))
	for i, name := range t.Columns {
		header[i] = name
	}
	return header
}

func (t Table) each(visit func(Row) error) error {
	for row, err := range t.Rows {
		if err != nil {
			return err
		}
		for _, name := range t.Booleans {
			if i := slices.Index(t.Columns, name); i >= 0 && row[i] != nil {
				row[i] = row[i] == int64(1) || row[i] == true
			}
		}
		if err := visit(row); err != nil {
			return err
		}
	}
	return nil
}

// Format is a way to write a table.
type Format string

// The formats.
const (
	Text     Format = "table"
	CSV      Format = "csv"
	JSON     Format = "json"
	JSONL    Format = "jsonl"
	Markdown Format = "markdown"
)

// IsForPeople reports whether the format rounds, shows few columns and has room for notes.
func (f Format) IsForPeople() bool { return f == Text || f == Markdown }

// FormatNames lists the formats.
func FormatNames() (names []string) {
	for format := range extensions {
		names = append(names, string(format))
	}
	slices.Sort(names)
	return names
}

var extensions = map[Format]string{Text: ".txt", CSV: ".csv", JSON: ".json", JSONL: ".jsonl", Markdown: ".md"}

// Extension is the file name ending for a format, or empty for a format that does not exist.
func (f Format) Extension() string { return extensions[f] }

// UnmarshalText reads a format's name, in any letter case. An empty one chooses none.
func (f *Format) UnmarshalText(name []byte) error {
	if *f = Format(strings.ToLower(string(name))); *f != "" && f.Extension() == "" {
		return fmt.Errorf("%q is not a format; use table, csv, json, jsonl or markdown", name)
	}
	return nil
}

// FormatOf returns the format that a file's name asks for, if any.
func FormatOf(file string) Format {
	for format, extension := range extensions {
		if strings.EqualFold(filepath.Ext(file), extension) {
			return format
		}
	}
	return ""
}

// Style says how to write.
type Style struct {
	Format Format
	// Raw leaves CSV cells that look like formulas as they are.
	Raw    bool
	Colour bool
}

// Write writes a table and returns how many rows it had.
func Write(w io.Writer, table Table, style Style) (int, error) {
	count, rows := 0, table.Rows
	table.Rows = func(yield func(Row, error) bool) {
		for row, err := range rows {
			count++
			if !yield(row, err) {
				return
			}
		}
	}
	out := bufio.NewWriter(w)
	var err error
	switch style.Format {
	case CSV:
		err = writeCSV(out, table, style.Raw)
	case JSON:
		err = writeJSON(out, table)
	case JSONL:
		err = writeJSONL(out, table)
	case Markdown:
		err = writeMarkdown(out, table)
	default:
		err = writeText(out, table, style.Colour)
	}
	return count, cmp.Or(err, out.Flush())
}
