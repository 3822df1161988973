package catalog

import (
	"context"
	"fmt"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/reviews"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// ReviewSummary is what the repositories add to a scorecard for people.
type ReviewSummary struct {
	reviews.Report
	// WalkbackSupport says how far evidence bears walkback out.
	WalkbackSupport string
}

// SummariseReviews reads the reviews that pass the filters and, for a whole scorecard by walkback, how its blames hold up.
func SummariseReviews(ctx context.Context, db *store.DB, filters store.Settings) (summary ReviewSummary, err error) {
	if filters["only_sources"] != nil || filters["only_categories"] != nil {
		return summary, nil // a review has neither
	}
	err = db.With(ctx, filters, func() error {
		summary.Report, err = reviews.Read(ctx, db)
		return err
	})
	if err != nil || len(filters) > 0 {
		return summary, err
	}
	counts, err := store.One[struct{ Blames, BorneOut int }](ctx, db, queries.SQL("walkback_support"))
	if counts.Blames > 0 {
		summary.WalkbackSupport = fmt.Sprintf("Walkback blames by file alone, and line evidence bears out %d of its %s; "+
			"record verdicts with --commit to have them judged by evidence.", counts.BorneOut, render.Count(counts.Blames, "blame"))
	}
	return summary, err
}
