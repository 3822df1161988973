package catalog

import (
	"context"
	"fmt"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/reviews"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Aside is what the repositories add to a scorecard for people.
type Aside struct {
	Reviews reviews.Report
	// Support says how far evidence bears walkback out, and Note where to find more on the reviews.
	Support, Note string
}

const toEvidence = "`calib score --attribution evidence` scores by the lines that repairs change"

// ReadAside reads the reviews that pass the filters and, for a whole scorecard by walkback, how its blames hold up.
func ReadAside(ctx context.Context, db *store.DB, filters store.Settings, isByWalkback bool) (aside Aside, err error) {
	sources, err := reviews.ReadSources(ctx, db)
	switch {
	case err != nil || !sources.HasRepos || !sources.HasReviews || filters["only_sources"] != nil || filters["only_categories"] != nil:
		return aside, err
	case sources.HasManyVerdicts:
		aside.Note = "With so many verdicts, this run does not tie them to changes. `calib reviews` does, and " + toEvidence + "."
		return aside, nil
	}
	err = db.With(ctx, filters, func() error {
		return db.Holding(ctx, []string{"fix_culprits", "verdict_changes"}, func() error {
			if isByWalkback && len(filters) == 0 {
				if aside.Support, err = support(ctx, db); err != nil {
					return err
				}
			}
			aside.Reviews, err = reviews.Read(ctx, db)
			return err
		})
	})
	if len(aside.Reviews.Reviewers) > 0 {
		aside.Note = "`calib reviews` explains these figures, and what they cannot show."
	}
	return aside, err
}

func support(ctx context.Context, db *store.DB) (string, error) {
	counts, err := store.One[struct{ Blames, BorneOut int }](ctx, db, queries.SQL("walkback_support"))
	if err != nil || counts.Blames == 0 {
		return "", err
	}
	return fmt.Sprintf("Walkback blames by file alone, and line evidence bears out %d of its %s; %s.",
		counts.BorneOut, render.Count(counts.Blames, "blame"), toEvidence), nil
}
