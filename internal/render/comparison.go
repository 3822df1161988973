package render

import (
	"fmt"
	"slices"
)

// Comparison is how a group's failures compare with what its classes predict.
type Comparison struct {
	Ratio, RatioLow, RatioHigh *float64
	VersusExpected             *string
}

// ComparisonLegend explains the columns that Compared gives.
const ComparisonLegend = "Expected is how often similar changes failed: those of the same class in the same year. " +
	"Ratio sets the failures against that, once wrong blames are allowed for. It is marked better or worse only beyond chance. All intervals are 95%."

// Is reports whether the group is shown to be "better" or "worse".
func (c Comparison) Is(versus string) bool {
	return c.VersusExpected != nil && *c.VersusExpected == versus
}

// Interval writes a ratio with its bounds, for people.
func Interval(ratio, low, high *float64) string {
	if ratio == nil || low == nil || high == nil {
		return Unmeasured
	}
	return fmt.Sprintf("%s (%s to %s)", times(*ratio), times(*low), times(*high))
}

func times(ratio float64) string {
	if ratio >= 10 {
		return fmt.Sprintf("%.0f", ratio)
	}
	return fmt.Sprintf("%.2f", ratio)
}

// Compared returns a copy for people, in which the column `ratio` also holds its interval, and any finding in the named column.
func (g Grid) Compared(finding string) Grid {
	rows := make([]Row, len(g.Rows))
	for i, row := range g.Rows {
		figure := func(column string) *float64 {
			if number, ok := g.Cell(i, column).(float64); ok {
				return &number
			}
			return nil
		}
		text := Interval(figure("ratio"), figure("ratio_low"), figure("ratio_high"))
		if word, ok := g.Cell(i, finding).(string); ok {
			text += ", " + word
		}
		rows[i] = slices.Clone(row)
		rows[i][slices.Index(g.Columns, "ratio")] = text
	}
	return Grid{g.Columns, rows}
}
