// Package reviews reads the verdicts that teams already have, approvals on pull requests and the
// levels that review bots state, and sets each against what became of the change.
package reviews

import (
	"context"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
)

// Subject is pull requests and reviews.
var Subject = subject.Subject{
	Kinds:   []ingest.Kind{Kind},
	Formats: []*ingest.Format{pullFormat, patternFormat},
	Derivation: &subject.Derivation{
		Name: "review summaries", Version: 2, Steps: []string{"message_reviews_fill"},
		// A rebuild needs no more than the steps that settle patternFormat, which search everything again.
		Update: searchMessages,
	},
	Warnings: []string{"review_warnings"},
	Forget:   "pull_fetches_forget",
	Exports:  subject.Exports("reviews", "reviewer_scores", "reviewer_levels", "reviews_left_out"),
}

func searchMessages(ctx context.Context, db *store.DB) error {
	return db.Step(ctx, "message_reviews_fill")
}
