package scoring

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Record is a verdict or a take that the user has named.
type Record struct {
	Source, ID, Label, Forecaster string
	// Key is the id of its event.
	Key      int64
	LedgerID *int64
}

// Find returns the one record that id names, whole or as a prefix.
func Find(ctx context.Context, db *store.DB, id string) (Record, error) {
	matches, err := store.Select[Record](ctx, db, queries.SQL("records_find"), sql.Named("id", strings.TrimSpace(id)))
	switch {
	case err != nil:
		return Record{}, err
	case len(matches) == 0:
		return Record{}, fmt.Errorf("no verdict or take has the id %q; run `calib ingest` if it is new, "+
			"or look it up with `calib sql \"SELECT hash, run_id, skill FROM verdicts\"` or `calib takes list`", id)
	case len(matches) == 1:
		return matches[0], nil
	}
	labels := make([]string, len(matches))
	for i, match := range matches {
		labels[i] = match.Label
	}
	return Record{}, fmt.Errorf("%q is ambiguous; give more of it. It fits, among others, %s", id, strings.Join(labels, ", "))
}

var explanations = map[string]string{"verdicts": "verdict_explanation", "takes": "take_explanation"}

// Story is one row: a record, its evidence, its outcome and its part in the score.
type Story struct {
	render.Table
	// IsDisputed is true for a verdict that stands, though a chain of evidence leads to it.
	IsDisputed bool
}

// Explain tells a record's story.
func Explain(ctx context.Context, db *store.DB, record Record) (Story, error) {
	story, err := db.Collect(ctx, queries.SQL(explanations[record.Source]), sql.Named("key", record.Key))
	if err != nil {
		return Story{}, err
	}
	share, err := db.Collect(ctx, queries.SQL("score_share"),
		sql.Named("source", record.Source), sql.Named("forecaster", record.Forecaster),
		sql.Named("probability", story.Cell(0, "probability")), sql.Named("outcome", story.Cell(0, "outcome")))
	if err != nil {
		return Story{}, err
	}
	if record.Source == "verdicts" && story.Cell(0, "via") == "evidence" {
		story.Rows[0][slices.Index(story.Columns, "evidence")] = nil // it would only repeat evidence_chain
	}
	table := render.Grid{
		Columns: slices.Concat(story.Columns, share.Columns),
		Rows:    []render.Row{slices.Concat(story.Rows[0], share.Rows[0])},
	}.Table()
	table.Optional, table.AsList = table.Columns, true
	return Story{table, record.Source == "verdicts" && story.Cell(0, "via") == nil && story.Cell(0, "evidence_chain") != nil}, nil
}
