package page

import (
	"slices"
	"strings"
)

// SplitRow returns a table row's cells, or nil for a line with no pipe. The outer pipes are optional,
// and the row may stand in a block quote.
func SplitRow(line string) []string {
	if !strings.Contains(line, "|") {
		return nil
	}
	line = strings.TrimLeftFunc(line, func(r rune) bool { return r == '>' || isBlank(r) })
	var cells []string
	for piece := range strings.SplitSeq(strings.TrimPrefix(strings.TrimRightFunc(line, isBlank), "|"), "|") {
		if last := len(cells) - 1; last >= 0 && strings.HasSuffix(cells[last], `\`) {
			cells[last] = strings.TrimSuffix(cells[last], `\`) + "|" + piece
		} else {
			cells = append(cells, piece)
		}
	}
	if cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells
}

// holdsNothing is true of a blank row, and of the dashes under a header.
func holdsNothing(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.Trim(PlainSpaces(cell), "-–—: ") != "" })
}

// columnNames reads a row as a header.
func columnNames(cells []string) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = strings.Trim(strings.ToLower(PlainSpaces(cell)), "*_` ")
	}
	return names
}
