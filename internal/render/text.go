package render

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	pretty "github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

const (
	// Width is how many columns of a terminal a table may take.
	Width = 100

	gap          = "  "
	narrowest    = 20 // text is not wrapped tighter than this
	longestCell  = 2000
	rowsPerBlock = 1000 // a longer result is laid out a block at a time, so that it streams
)

// column is one column of a block, ready to show.
type column struct {
	label     string
	cells     []string
	width     int
	isNumeric bool
	// longestWord is how narrow the column can get with ids and paths left whole.
	longestWord int
}

func writeText(w io.Writer, table Table, colour bool) error {
	var block []Row
	blocks := 0
	flush := func() error {
		if blocks++; blocks > 1 {
			fmt.Fprintln(w)
		}
		_, err := fmt.Fprintln(w, layOut(table.columnsOf(block), table.AsList, colour))
		block = block[:0]
		return err
	}
	err := table.each(func(row Row) error {
		for i, cell := range row {
			switch cell.(type) {
			case string, []byte:
				row[i] = strings.Clone(Shorten(exact(cell), longestCell))
			}
		}
		if block = append(block, row); len(block) == rowsPerBlock {
			return flush()
		}
		return nil
	})
	if err != nil || len(block) == 0 && blocks > 0 {
		return err
	}
	return flush()
}

func (t Table) columnsOf(block []Row) []column {
	var columns []column
	if t.Brief == nil {
		for i, name := range t.Columns {
			columns = append(columns, t.column(block, i, name))
		}
	}
	for _, entry := range t.Brief {
		name, label, _ := strings.Cut(entry, ":")
		if i := slices.Index(t.Columns, name); i >= 0 {
			columns = append(columns, t.column(block, i, cmp.Or(label, name)))
		}
	}
	return columns
}

var fullHash = regexp.MustCompile(`^(?:[0-9a-f]{40}|[0-9a-f]{64})$`)

func (t Table) column(block []Row, index int, label string) column {
	c := column{label: Escape(label)}
	c.isNumeric = !slices.ContainsFunc(block, func(row Row) bool {
		_, isText := row[index].(string)
		return isText
	})
	c.width = text.StringWidthWithoutEscSequences(c.label)
	for _, row := range block {
		shown := Escape(exact(row[index]))
		if number, ok := row[index].(float64); ok {
			shown = Round(number)
		} else if rate, ok := row[index].(percentage); ok {
			shown = Percent(new(float64(rate)))
		} else if row[index] == nil && c.isNumeric && !slices.Contains(t.Optional, t.Columns[index]) {
			shown = Unmeasured
		} else if t.Brief != nil && fullHash.MatchString(shown) {
			shown = shown[:12]
		}
		c.cells = append(c.cells, shown)
		for word := range strings.FieldsSeq(shown) {
			c.longestWord = max(c.longestWord, utf8.RuneCountInString(word))
		}
		c.width = max(c.width, text.StringWidthWithoutEscSequences(shown))
	}
	return c
}

// layOut draws the columns side by side if they fit, and otherwise each row as a list.
func layOut(columns []column, asList, colour bool) string {
	if fitted := slices.Clone(columns); fit(fitted) && !asList || len(columns[0].cells) == 0 {
		return draw(fitted, true, colour)
	}
	records := make([]string, len(columns[0].cells))
	for row := range records {
		list := make([]column, 2)
		for _, c := range columns {
			if c.cells[row] == "" {
				continue
			}
			for side, cell := range []string{c.label, c.cells[row]} {
				list[side].cells = append(list[side].cells, cell)
				list[side].width = max(list[side].width, text.StringWidthWithoutEscSequences(cell))
			}
		}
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
