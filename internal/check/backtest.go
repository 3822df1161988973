package check

import (
	"context"
	"fmt"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Backtest is how a bound would have done over the settled changes.
type Backtest struct {
	Changes, Passed                                      int
	PassedRate, PassedRateHigh, PassedShare, FailureRate *float64
	CaughtShare                                          *float64
	// The rest is about the plain limit on size that passes about as many.
	SizeLimit                        *int
	SizePassedShare, SizeCaughtShare *float64
}

// Replay runs the backtest under the run's bound and levels. Each selected repository goes by its own record.
func Replay(ctx context.Context, db *store.DB) (render.Grid, Backtest, error) {
	grid, rows, err := store.CollectAs[Backtest](ctx, db, queries.SQL("backtest"))
	if err != nil {
		return grid, Backtest{}, err
	}
	return grid, rows[0], nil
}

// Sentence says what the bound would have passed and caught.
func (b Backtest) Sentence(bound float64) string {
	if b.Changes == 0 {
		return "No change is settled yet, so there is nothing to replay."
	} else if b.Passed == 0 {
		return fmt.Sprintf("A bound of %s would have passed none of %s: no class had a record that was long and good enough.",
			render.Percent(&bound), render.Count(b.Changes, "change"))
	}
	text := fmt.Sprintf("A bound of %s would have passed %s of %s. Of those %s failed (at most %s), against %s of all.", render.Percent(&bound),
		render.Percent(b.PassedShare), render.Count(b.Changes, "change"), render.Percent(b.PassedRate), render.Percent(b.PassedRateHigh), render.Percent(b.FailureRate))
	if b.CaughtShare == nil {
		return text
	}
	return fmt.Sprintf("%s It would have sent %s of the failures to review.", text, render.Percent(b.CaughtShare))
}

// BesideSize says how a plain limit on size would have done, if one passes anything.
func (b Backtest) BesideSize() string {
	if b.SizeLimit == nil || b.SizeCaughtShare == nil {
		return ""
	}
	return fmt.Sprintf("A plain limit of %s changed, chosen with hindsight, would have passed %s and sent %s of the failures to review.",
		render.Count(*b.SizeLimit, "line"), render.Percent(b.SizePassedShare), render.Percent(b.SizeCaughtShare))
}
