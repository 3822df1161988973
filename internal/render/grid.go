package render

import "slices"

// Grid is a table whose rows are at hand.
type Grid struct {
	Columns []string
	Rows    []Row
}

// Table streams the grid's rows.
func (g Grid) Table() Table {
	return Table{Columns: g.Columns, Rows: func(yield func(Row, error) bool) {
		for _, row := range g.Rows {
			if !yield(slices.Clone(row), nil) {
				return
			}
		}
	}}
}

// Cell returns a row's value in the named column.
func (g Grid) Cell(row int, column string) any { return g.Rows[row][slices.Index(g.Columns, column)] }

// Where returns the rows that have the given text in the named column.
func (g Grid) Where(column, text string) Grid {
	at := slices.Index(g.Columns, column)
	return Grid{g.Columns, slices.DeleteFunc(slices.Clone(g.Rows), func(row Row) bool { return row[at] != text })}
}

// Distinct returns the texts in the named column, each once, in order of appearance.
func (g Grid) Distinct(column string) (texts []string) {
	for i := range g.Rows {
		if text, ok := g.Cell(i, column).(string); ok && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// Without returns the rows that do not have the given value in the named column.
func (g Grid) Without(column string, value any) Grid {
	at := slices.Index(g.Columns, column)
	return Grid{g.Columns, slices.DeleteFunc(slices.Clone(g.Rows), func(row Row) bool { return row[at] == value })}
}

// AsPercent returns a copy for people, in which the rates in some columns are percentages.
func (g Grid) AsPercent(columns ...string) Grid {
	return g.converted(columns, func(rate float64) any { return percentage(rate) })
}

// AsChance is AsPercent for estimates, which have no decimals.
func (g Grid) AsChance(columns ...string) Grid {
	return g.converted(columns, func(probability float64) any { return Chance(probability) })
}

func (g Grid) converted(columns []string, convert func(float64) any) Grid {
	rows := make([]Row, len(g.Rows))
	for i, row := range g.Rows {
		rows[i] = slices.Clone(row)
		for _, column := range columns {
			at := slices.Index(g.Columns, column)
			if number, ok := row[at].(float64); ok {
				rows[i][at] = convert(number)
			}
		}
	}
	return Grid{g.Columns, rows}
}

// percentage is a cell that holds a rate.
type percentage float64

// With returns a copy that has one more column.
func (g Grid) With(column string, cell func(row int) any) Grid {
	rows := make([]Row, len(g.Rows))
	for i, row := range g.Rows {
		rows[i] = append(slices.Clip(row), cell(i))
	}
	return Grid{append(slices.Clip(g.Columns), column), rows}
}
