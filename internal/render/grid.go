package render

import "slices"

// Without returns the rows that do not have the given value in the named column.
func (g Grid) Without(column string, value any) Grid {
	at := slices.Index(g.Columns, column)
	return Grid{g.Columns, slices.DeleteFunc(slices.Clone(g.Rows), func(row Row) bool { return row[at] == value })}
}

// AsPercent returns a copy for people, in which the rates in some columns are percentages.
func (g Grid) AsPercent(columns ...string) Grid {
	rows := make([]Row, len(g.Rows))
	for i, row := range g.Rows {
		rows[i] = slices.Clone(row)
		for _, column := range columns {
			at := slices.Index(g.Columns, column)
			if rate, ok := row[at].(float64); ok {
				rows[i][at] = percentage(rate)
			}
		}
	}
	return Grid{g.Columns, rows}
}

// percentage is a cell that holds a rate.
type percentage float64
