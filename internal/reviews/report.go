package reviews

import (
	"context"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Reviewer is a row of reviewer_scores, with its levels.
type Reviewer struct {
	Reviewer, Finding                            string
	Reviews, Pending, Failed                     int
	FailureRate, FailureRateLow, FailureRateHigh *float64
	ExpectedRate, Auc, AucLow, AucHigh, SizeAuc  *float64
	Stale                                        *int
	render.Comparison
	levels []Level
}

// Levels lists those with a settled review, safest first.
func (r Reviewer) Levels() []Level { return r.levels }

// Level is a row of reviewer_levels.
type Level struct {
	Reviewer, Level                              string
	Reviews, Failed                              int
	FailureRate, FailureRateLow, FailureRateHigh float64
	ShareUpTo, RateUpTo, RateUpToHigh            float64
	ExpectedRate                                 *float64
	ChosenLevel                                  *string
}

// IsChosen reports whether this is the riskiest level that stays under the run's bound.
func (l Level) IsChosen() bool { return l.ChosenLevel != nil && *l.ChosenLevel == l.Level }

// WithChosenLevels gives the scores with one more column, for the level that each reviewer's changes may be merged up to.
func (r Report) WithChosenLevels() render.Grid {
	return r.Scores.With("chosen_level", func(row int) any {
		if levels := r.Reviewers[row].levels; len(levels) > 0 {
			return render.Nullable(levels[0].ChosenLevel)
		}
		return nil
	})
}

// Report is the figures of every reviewer: as rows to print, and as values to put into words.
type Report struct {
	Scores, Levels render.Grid
	Reviewers      []Reviewer
}

// Read gathers the report for the run's repositories, reviewers and period.
func Read(ctx context.Context, db *store.DB) (r Report, err error) {
	if r.Scores, r.Reviewers, err = store.CollectAs[Reviewer](ctx, db, queries.SQL("reviewer_scores")); err != nil {
		return r, err
	}
	var levels []Level
	r.Levels, levels, err = store.CollectAs[Level](ctx, db, queries.SQL("reviewer_levels"))
	byReviewer := map[string][]Level{}
	for _, level := range levels {
		byReviewer[level.Reviewer] = append(byReviewer[level.Reviewer], level)
	}
	for i, reviewer := range r.Reviewers {
		r.Reviewers[i].levels = byReviewer[reviewer.Reviewer]
	}
	return r, err
}

// Notes say what could not be counted as a review, and what the figures cannot show or else how to get some.
func Notes(ctx context.Context, db *store.DB, report Report) (notes []string, err error) {
	type row struct {
		What, Reason string
		Count        int
	}
	var parts []string
	hasSome := false
	err = store.Each(ctx, db, func(r row) error {
		parts = append(parts, fmt.Sprintf("%s (%s)", render.Count(r.Count, r.What), r.Reason))
		hasSome = hasSome || r.What == "review"
		return nil
	}, queries.SQL("reviews_left_out"))
	if err != nil {
		return nil, err
	} else if len(parts) > 0 {
		notes = append(notes, "Left out: "+strings.Join(parts, "; ")+".")
	}
	if len(report.Reviewers) > 0 {
		return append(append(notes, report.staleness()...), limits), nil
	}
	isFiltered, err := store.One[bool](ctx, db, "SELECT coalesce(only_forecasters, since_us, until_us) IS NOT NULL FROM settings")
	if isFiltered {
		return append(notes, "No review matches the filters; run `calib reviews` without them to see the names."), err
	}
	if hasSome {
		return append(notes, "No review could be scored. `calib ingest --review-pattern` teaches calib how a bot states its level."), err
	}
	return append(notes, whereFrom), err
}
