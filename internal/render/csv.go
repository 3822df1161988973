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

const formulaStarts = "=+-@\t\r"

// FromSpreadsheet takes off the mark that keeps a cell from being taken for a formula.
func FromSpreadsheet(cell string) string {
	if len(cell) > 1 && cell[0] == '\'' && strings.IndexByte(formulaStarts, cell[1]) >= 0 {
		return cell[1:]
	}
	return cell
}

// spreadsheetText keeps a cell from being taken for a formula. CSV's quoting carries tabs and line breaks.
func spreadsheetText(text string) string {
	if text != "" && strings.IndexByte(formulaStarts, text[0]) >= 0 {
		text = "'" + text
	}
	return EscapeExcept(text, "\t\r\n")
}
