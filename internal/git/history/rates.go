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
var Groupings = []string{"month", "week", "quarter", "year", "agent", "model", "author", "co-author", "reviewer", "directory", "file", "class", "size", "all"}

// AllRepos stands in place of a repository's name in the total of several.
const AllRepos = "(all)"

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
	if n := len(g.By); n < 1 || n > 2 || n == 2 && (g.By[0] == g.By[1] || g.Has("all") || g.Has("directory") && g.Has("file")) {
		return fmt.Errorf("--by takes one grouping or two different ones, such as agent,month, not %q", strings.Join(g.By, ","))
	}
	return nil
}

// Has reports whether it groups by any of these.
func (g Grouping) Has(groupings ...string) bool {
	return slices.ContainsFunc(g.By, func(by string) bool { return slices.Contains(groupings, by) })
}

// Rate is a row of change_failure_rates. Its figures are null until a change settles.
type Rate struct {
	Repo, Name                                              string
	Settled, FailedWithin                                   int
	RateWithin, RateWithinLow, RateWithinHigh, ExpectedRate *float64
	render.Comparison
}

// Rates are the groups' figures: as rows to print, and as values to put into words.
type Rates struct {
	Grouping
	Grid   render.Grid
	Groups []Rate
}

// Read gives the rows of change_failure_rates. With two groupings, each also gets a column of its own.
func (g Grouping) Read(ctx context.Context, db *store.DB) (Rates, error) {
	rates, settings := Rates{Grouping: g}, store.Settings{"group_changes_by": g.By[0], "directory_depth": max(1, g.Depth)}
	if len(g.By) > 1 {
		settings["group_changes_also_by"] = g.By[1]
	}
	err := db.With(ctx, settings, func() (err error) {
		rates.Grid, rates.Groups, err = store.CollectAs[Rate](ctx, db, queries.SQL("change_failure_rates"))
		return err
	})
	if err != nil {
		return rates, err
	}
	at := slices.Index(rates.Grid.Columns, "first_name")
	if len(g.By) > 1 {
		copy(rates.Grid.Columns[at:], g.By)
		return rates, nil
	}
	rates.Grid.Columns = slices.Delete(rates.Grid.Columns, at, at+2)
	for i, row := range rates.Grid.Rows {
		rates.Grid.Rows[i] = slices.Delete(row, at, at+2)
	}
	return rates, nil
}

func monthlyRates(ctx context.Context, db *store.DB) (render.Grid, error) {
	rates, err := Grouping{By: []string{"month"}}.Read(ctx, db)
	return rates.Grid, err
}

// Above names the groups whose rate lies above a bound, among those with enough settled changes to judge.
func (r Rates) Above(ctx context.Context, db *store.DB, bound float64) (names []string, judged int, err error) {
	fewest, err := store.One[int](ctx, db, "SELECT fewest_forecasts FROM settings")
	for _, group := range r.Groups {
		if group.Settled < fewest || group.RateWithin == nil {
			continue
		}
		if judged++; *group.RateWithin > bound {
			names = append(names, fmt.Sprintf("%s %s (%s)", group.Repo, group.Name, render.Percent(group.RateWithin)))
		}
	}
	return names, judged, err
}
