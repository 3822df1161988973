package reviews

import (
	"github.com/calib/calib/internal/ingest"
)

// patternFormat is one use of --review-pattern. Whatever is stored is then searched again.
var patternFormat = ingest.Learned[pattern]("review pattern", "review_pattern_rows",
	"summaries_clear", "pull_summaries_fill", "message_reviews_fill")

// pattern is how a team's own bot states its level. With no phrase, it removes an earlier one.
type pattern struct {
	ingest.Derived
	Reviewer string `json:"reviewer"`
	Login    string `json:"login"`
	Phrase   string `json:"phrase"`
	// Levels is a JSON array.
	Levels string `json:"levels"`
}
