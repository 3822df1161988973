package render

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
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
	case int64:
		return strconv.FormatInt(value, 10)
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

const pieceBytes = 64 << 10

// pieces yields exact(cell) a little at a time, cut between characters.
// Escapes can make a text six times as long, which is too much to hold for the longest.
func pieces(cell any) iter.Seq[string] {
	return func(yield func(string) bool) {
		if blob, ok := cell.([]byte); ok {
			for piece := range slices.Chunk(blob, pieceBytes) {
				if !yield(exact(piece)) {
					return
				}
			}
			return
		}
		for text := exact(cell); text != ""; {
			piece := text
			if len(text) > pieceBytes {
				piece = Clip(text, pieceBytes)
			}
			if text = text[len(piece):]; !yield(piece) {
				return
			}
		}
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

func (o *objectWriter) write(w *bufio.Writer, row Row) error {
	before := byte('{')
	for i, cell := range row {
		_ = w.WriteByte(before)
		before = ','
		o.writeText(w, o.keys[i])
		_ = w.WriteByte(':')
		if err := o.writeCell(w, cell); err != nil {
			return err
		}
	}
	return w.WriteByte('}')
}

func (o *objectWriter) writeCell(w *bufio.Writer, cell any) error {
	switch value := cell.(type) {
	case string, []byte:
		o.writeText(w, value)
		return nil
	case float64:
		if math.IsInf(value, 0) || math.IsNaN(value) {
			cell = nil
		}
	}
	encoded, err := o.encode(cell)
	_, _ = w.Write(encoded)
	return err
}

func (o *objectWriter) writeText(w *bufio.Writer, cell any) {
	_ = w.WriteByte('"')
	for piece := range pieces(cell) {
		quoted, _ := o.encode(piece) // text always encodes
		_, _ = w.Write(quoted[1 : len(quoted)-1])
	}
	_ = w.WriteByte('"')
}

// encode returns a value's JSON, which is valid until the next call.
func (o *objectWriter) encode(value any) ([]byte, error) {
	o.text.Reset()
	err := o.encoder.Encode(value)
	return bytes.TrimSuffix(o.text.Bytes(), []byte("\n")), err
}

func writeMarkdown(w *bufio.Writer, table Table) error {
	write := func(row Row) error {
		for _, cell := range row {
			_, _ = w.WriteString("| ")
			_, isText := cell.(string)
			for piece := range pieces(cell) {
				if isText {
					piece = MarkdownText(piece)
				}
				_, _ = w.WriteString(piece)
			}
			_ = w.WriteByte(' ')
		}
		_, err := w.WriteString("|\n")
		return err
	}
	if err := write(table.header()); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "|%s\n", strings.Repeat(" --- |", len(table.Columns))); err != nil {
		return err
	}
	return table.each(write)
}
