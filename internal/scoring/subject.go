package scoring

import (
	"context"
	"database/sql"
	"slices"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/queries"
)

// Subject is the scores of all sources together.
var Subject = subject.Subject{Exports: append([]subject.Export{
	{Query: "scorecard"},
	{File: "scorecard_by_category", Query: "scorecard", Settings: store.Settings{"group_by": "category"}},
	{File: "scorecard_by_repo", Query: "scorecard", Settings: store.Settings{"group_by": "repo"}},
	{File: "scorecard_by_month", Query: "scorecard", Settings: store.Settings{"group_by": "month"}},
	{Query: "scorecard_detail"},
	{Query: "curve", Settings: store.Settings{"group_by": "source"}},
}, subject.Exports("score_history", "forecasts", "exclusions", "exclusion_counts", "settings")...)}

// WithShare adds, to the one row of facts about a forecast, its part in its forecaster's score.
func WithShare(ctx context.Context, db *store.DB, facts render.Grid) (render.Grid, error) {
	var args []any
	for _, name := range []string{"source", "forecaster", "probability", "outcome"} {
		args = append(args, sql.Named(name, facts.Cell(0, name)))
	}
	share, err := db.Collect(ctx, queries.SQL("score_share"), args...)
	if err != nil {
		return facts, err
	}
	return render.Grid{
		Columns: slices.Concat(facts.Columns, share.Columns),
		Rows:    []render.Row{slices.Concat(facts.Rows[0], share.Rows[0])},
	}, nil
}
