package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	pretty "github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

const (
	// Width is how many columns of a terminal a table may take.
	Width = 100

	gap       = "  "
	narrowest = 20 // text is not wrapped tighter than this
)

func writeText(w io.Writer, table Table, colour bool) error {
	return table.inBlocks(func(columns []column, isFirst bool) error {
		if !isFirst {
			fmt.Fprintln(w)
		}
		_, err := fmt.Fprintln(w, layOut(columns, table.AsList, colour))
		return err
	})
}

// layOut draws the columns side by side if they fit, and otherwise each row as a list.
func layOut(columns []column, asList, colour bool) string {
	if fitted := slices.Clone(columns); fit(fitted) && !asList || len(columns[0].cells) == 0 {
		return draw(fitted, true, colour)
	}
	records := make([]string, len(columns[0].cells))
	for row := range records {
		list := listOf(columns, row)
		fit(list)
		records[row] = draw(list, false, colour)
	}
	return strings.Join(records, "\n\n")
}

// fit narrows the widest text columns until the table fits, and reports whether it does.
func fit(columns []column) bool {
	excess := len(gap)*(len(columns)-1) - Width
	for _, c := range columns {
		excess += c.width
	}
	for _, sparesWords := range []bool{true, false} {
		for ; excess > 0; excess-- {
			widest := &column{width: narrowest}
			for i, c := range columns {
				if !c.isNumeric && c.width > widest.width && (c.width > c.longestWord || !sparesWords) {
					widest = &columns[i]
				}
			}
			if widest.width == narrowest {
				break
			}
			widest.width--
		}
	}
	return excess <= 0
}

func draw(columns []column, withHeader, colour bool) string {
	writer := pretty.NewWriter()
	writer.SetStyle(pretty.Style{Box: pretty.BoxStyle{PaddingRight: gap}})
	writer.SuppressTrailingSpaces()
	if colour {
		writer.Style().Color.Header = text.Colors{text.Bold}
	}
	var header pretty.Row
	var configs []pretty.ColumnConfig
	rows := make([]pretty.Row, len(columns[0].cells))
	for i, c := range columns {
		align := text.AlignLeft
		if c.isNumeric {
			align = text.AlignRight
		}
		configs = append(configs, pretty.ColumnConfig{
			Number: i + 1, Align: align, AlignHeader: align, WidthMax: c.width, WidthMaxEnforcer: text.WrapSoft,
		})
		header = append(header, c.label)
		for row, cell := range c.cells {
			rows[row] = append(rows[row], cell)
		}
	}
	writer.SetColumnConfigs(configs)
	if withHeader {
		writer.AppendHeader(header)
	}
	writer.AppendRows(rows)
	return writer.Render()
}

// Wrap breaks a sentence into lines that fit, each escaped and indented.
func Wrap(sentence, indent string) string {
	lines := strings.Split(text.WrapSoft(Escape(sentence), Width-len(indent)), "\n")
	for i, line := range lines {
		lines[i] = indent + strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}
