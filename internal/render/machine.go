package render

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// exact writes a cell at full precision. Null is empty.
func exact(cell any) string {
	switch value := cell.(type) {
	case nil:
		return ""
	case string:
		return value
	case []byte:
		return hex.EncodeToString(value)
	case float64:
		if size := math.Abs(value); size != 0 && (size < 1e-6 || size >= 1e21) {
			return strconv.FormatFloat(value, 'g', -1, 64)
		}
		return strconv.FormatFloat(value, 'f', -1, 64)
	default:
		return fmt.Sprint(value)
	}
}

func writeCSV(w io.Writer, table Table, raw bool) error {
	out := csv.NewWriter(w)
	record := make([]string, len(table.Columns))
	write := func(row Row) error {
		for i, cell := range row {
			record[i] = exact(cell)
			if text, isText := cell.(string); isText && !raw {
				record[i] = spreadsheetText(text)
			}
		}
		return out.Write(record)
	}
	if err := write(table.header()); err != nil {
		return err
	}
	if err := table.each(write); err != nil {
		return err
	}
	out.Flush()
	return out.Error()
}

func (t Table) header() Row {
	header := make(Row, len(t.Columns))
	for i, name := range t.Columns {
		header[i] = name
	}
	return header
}

func writeJSON(w *bufio.Writer, table Table) error {
	objects := newObjectWriter(table.Columns)
	before, end := "[\n  ", "[]\n"
	err := table.each(func(row Row) error {
		_, _ = w.WriteString(before) // a bufio.Writer repeats its error on the next write
		before, end = ",\n  ", "\n]\n"
		return objects.write(w, row)
	})
	if err == nil {
		_, err = w.WriteString(end)
	}
	return err
}

func writeJSONL(w *bufio.Writer, table Table) error {
	objects := newObjectWriter(table.Columns)
	return table.each(func(row Row) error {
		if err := objects.write(w, row); err != nil {
			return err
		}
		return w.WriteByte('\n')
	})
}

// objectWriter writes rows as JSON objects whose keys keep the columns' order.
type objectWriter struct {
	keys    []string
	text    bytes.Buffer
	encoder *json.Encoder
}

func newObjectWriter(columns []string) *objectWriter {
	o := &objectWriter{}
	o.encoder = json.NewEncoder(&o.text)
	o.encoder.SetEscapeHTML(false)
	seen := map[string]int{}
	for _, name := range columns {
		if seen[name]++; seen[name] > 1 { // a repeated key would hide the first column
			name = fmt.Sprintf("%s:%d", name, seen[name])
		}
		o.keys = append(o.keys, name)
	}
	return o
}

func (o *objectWriter) write(w io.Writer, row Row) error {
	o.text.Reset()
	o.text.WriteByte('{')
	for i, cell := range row {
		switch value := cell.(type) {
		case []byte:
			cell = exact(value)
		case float64:
			if math.IsInf(value, 0) || math.IsNaN(value) {
				cell = nil
			}
		}
		if err := o.encode(o.keys[i], ':'); err != nil {
			return err
		}
		if err := o.encode(cell, ','); err != nil {
			return err
		}
	}
	o.text.Bytes()[o.text.Len()-1] = '}'
	_, err := w.Write(o.text.Bytes())
	return err
}

// encode writes a value, with the separator in place of the encoder's newline.
func (o *objectWriter) encode(value any, separator byte) error {
	if err := o.encoder.Encode(value); err != nil {
		return err
	}
	o.text.Bytes()[o.text.Len()-1] = separator
	return nil
}

func writeMarkdown(w io.Writer, table Table) error {
	cells := make([]string, len(table.Columns))
	write := func(row Row) error {
		for i, cell := range row {
			cells[i] = exact(cell)
			if text, isText := cell.(string); isText {
				cells[i] = MarkdownText(text)
			}
		}
		_, err := fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | "))
		return err
	}
	if err := write(table.header()); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "|%s\n", strings.Repeat(" --- |", len(cells))); err != nil {
		return err
	}
	return table.each(write)
}
