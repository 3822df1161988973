package render

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/jedib0t/go-pretty/v6/text"
)

const (
	longestCell  = 2000
	rowsPerBlock = 1000 // a longer result is laid out a block at a time, so that it streams
)

// column is one column of a block, ready to show.
type column struct {
	label       string
	cells, urls []string
	width       int
	isNumeric   bool
	// longestWord is how narrow the column can get with ids and paths left whole.
	longestWord int
}

// inBlocks makes the rows ready for people, a block at a time.
func (t Table) inBlocks(write func(columns []column, isFirst bool) error) error {
	var block []Row
	blocks := 0
	flush := func() error {
		columns := t.columnsOf(block)
		block, blocks = block[:0], blocks+1
		return write(columns, blocks == 1)
	}
	err := t.each(func(row Row) error {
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
		_, isLink := row[index].(Link)
		return isText || isLink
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
		link, _ := row[index].(Link)
		c.cells, c.urls = append(c.cells, shown), append(c.urls, link.URL)
		for word := range strings.FieldsSeq(shown) {
			c.longestWord = max(c.longestWord, utf8.RuneCountInString(word))
		}
		c.width = max(c.width, text.StringWidthWithoutEscSequences(shown))
	}
	return c
}

// listOf turns one row into a column of labels and a column of values.
func listOf(columns []column, row int) []column {
	list := make([]column, 2)
	for _, c := range columns {
		if c.cells[row] == "" {
			continue
		}
		for side, cell := range []Link{{Label: c.label}, {c.cells[row], c.urls[row]}} {
			list[side].cells, list[side].urls = append(list[side].cells, cell.Label), append(list[side].urls, cell.URL)
			list[side].width = max(list[side].width, text.StringWidthWithoutEscSequences(cell.Label))
		}
	}
	return list
}
