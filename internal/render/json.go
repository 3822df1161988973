package render

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"math"
)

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
	case Grid:
		return writeNested(w, value)
	case float64:
		if math.IsInf(value, 0) || math.IsNaN(value) {
			cell = nil
		}
	}
	encoded, err := o.encode(cell)
	_, _ = w.Write(encoded)
	return err
}

func writeNested(w *bufio.Writer, grid Grid) error {
	objects := newObjectWriter(grid.Columns)
	_ = w.WriteByte('[')
	for i, row := range grid.Rows {
		if i > 0 {
			_ = w.WriteByte(',')
		}
		if err := objects.write(w, row); err != nil {
			return err
		}
	}
	return w.WriteByte(']')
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
