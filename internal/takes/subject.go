package takes

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/queries"
)

// Subject is takes, and what calib learns about them.
var Subject = subject.Subject{
	Kinds:      []ingest.Kind{FileKind, PagesKind},
	Formats:    []*ingest.Format{takeFormat, classFormat, resolutionFormat, judgementFormat, readingFormat, removalFormat},
	Derivation: &subject.Derivation{Name: "dedup", Version: 1, Steps: []string{"take_standings"}},
	Forget:     "pages_forget",
	Leftovers:  "page_leftovers_drop",
	Clashes:    "take_clashes",
	Exports: slices.Concat(
		[]subject.Export{{Query: "takes", Format: render.JSONL, Booleans: Booleans}, {Query: "takes", Booleans: Booleans}},
		subject.Exports("take_gate", "take_duplicates", "take_judgements", "take_timing"),
		[]subject.Export{
			{File: "take_scorecard_by_category", Query: "take_scorecard"},
			{File: "take_scorecard_by_holder", Query: "take_scorecard", Settings: store.Settings{"group_takes_by": "holder"}},
		}),
	Explainer: &subject.Explainer{Noun: "take", Lookup: "calib takes list", Find: "takes_find", Tell: explain},
}

// Booleans are the columns of the takes view that are true or false.
var Booleans = []string{"active", "resolved_outcome", "is_gradeable", "is_weight_exact"}

var fileClues = ingest.Clues{
	Lines: []ingest.Telltale{{Fit: ingest.Certain, Pattern: regexp.MustCompile(`(?i)"(?:page_slug|claim_text)"\s*:`)}},
}

var pagesClues = ingest.Clues{
	Dir: func(dir string) ingest.Fit {
		switch {
		case hasTakes(dir):
			return ingest.Certain
		case hasPages(dir):
			return ingest.Faint
		}
		return ingest.NoFit
	},
	Name: func(path string) (ingest.Fit, error) {
		if isMarkdown(path) {
			return ingest.Certain, fmt.Errorf("%s is one page; name the directory that holds the pages", path)
		}
		return ingest.NoFit, nil
	},
}

func explain(ctx context.Context, db *store.DB, record subject.Record) (subject.Story, error) {
	facts, err := db.Collect(ctx, queries.SQL("take_explanation"), sql.Named("key", record.Key))
	return subject.Story{Facts: facts}, err
}
