package render

import (
	"encoding/csv"
	"io"
	"strings"
)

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

// spreadsheetText keeps a cell from being taken for a formula. CSV's quoting carries tabs and line breaks.
func spreadsheetText(text string) string {
	if text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0 {
		text = "'" + text
	}
	return EscapeExcept(text, "\t\r\n")
}
