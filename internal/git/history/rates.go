package history

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Groupings are what changes can be grouped by.
var Groupings = []string{"month", "week", "quarter", "year", "agent", "model", "author", "co-author", "reviewer", "directory", "size", "all"}

// Grouping says how to group changes: one way, or two at once.
type Grouping struct {
	By    []string
	Depth int
}

// Check refuses what cannot be grouped by.
func (g Grouping) Check() error {
	for _, by := range g.By {
		if !slices.Contains(Groupings, by) {
			return fmt.Errorf("--by: %q is no grouping; use %s", by, strings.Join(Groupings, ", "))
		}
	}
	if n := len(g.By); n < 1 || n > 2 || n == 2 && (g.By[0] == g.By[1] || slices.Contains(g.By, "all")) {
		return fmt.Errorf("--by takes one grouping or two different ones, such as agent,month, not %q", strings.Join(g.By, ","))
	}
	return nil
}

// Rates gives the rows of change_failure_rates. With two groupings, each also gets a column of its own, at the end.
func (g Grouping) Rates(ctx context.Context, db *store.DB) (rates render.Grid, err error) {
	settings := store.Settings{"group_changes_by": g.By[0], "directory_depth": max(1, g.Depth)}
	if len(g.By) > 1 {
		settings["group_changes_also_by"] = g.By[1]
	}
	err = db.With(ctx, settings, func() error {
		rates, err = db.Collect(ctx, queries.SQL("change_failure_rates"))
		return err
	})
	if err != nil {
		return rates, err
	}
	width := len(rates.Columns) - 2
	if rates.Columns = rates.Columns[:width]; len(g.By) > 1 {
		rates.Columns = append(rates.Columns, g.By...)
	}
	for i, row := range rates.Rows {
		rates.Rows[i] = row[:len(rates.Columns)]
	}
	return rates, nil
}

// Above names the groups whose rate lies above a bound, among those with enough settled changes to judge.
func Above(ctx context.Context, db *store.DB, rates render.Grid, bound float64) (names []string, judged int, err error) {
	fewest, err := store.One[int64](ctx, db, "SELECT fewest_forecasts FROM settings")
	for i := range rates.Rows {
		if settled, _ := rates.Cell(i, "settled").(int64); settled < fewest {
			continue
		}
		judged++
		if rate, _ := rates.Cell(i, "rate_within").(float64); rate > bound {
			names = append(names, fmt.Sprintf("%s %s (%s)", rates.Cell(i, "repo"), rates.Cell(i, "name"), render.Percent(&rate)))
		}
	}
	return names, judged, err
}
