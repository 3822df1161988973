package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// scoresView is the view SUBJECT_scores, which weighs the columns of SUBJECT_features.
type scoresView struct {
	subject, purpose, keys string
	features               []string
	weights                []float64
}

func (v scoresView) write() error {
	return os.WriteFile("queries/attribution/"+v.subject+"_scores.view.sql", []byte(v.text()), 0o644)
}

// text raises the version only if a weight has changed.
func (v scoresView) text() string {
	var query strings.Builder
	fmt.Fprintf(&query, "SELECT %s, 0\n", v.keys)
	for i, feature := range v.features {
		fmt.Fprintf(&query, "    %+.3f * %s\n", v.weights[i], feature)
	}
	fmt.Fprintf(&query, "    AS score\nFROM %s_features;\n", v.subject)
	shipped := queries.Named(v.subject + "_scores")
	if !strings.HasSuffix(shipped.SQL, query.String()) {
		shipped.Version++
	}
	return fmt.Sprintf("-- version: %d\n-- %s\n-- `go run ./cmd/fit` fits the weights and writes this file.\n%s", shipped.Version, v.purpose, &query)
}

// featureRow is a row of a view of features, as a query gave it: some keys, and then the features.
type featureRow struct {
	keys     store.Args
	features []float64
}

// splitAfter takes the columns after the last key for features.
func splitAfter(lastKey string, grid render.Grid) (names []string, rows []featureRow) {
	first := slices.Index(grid.Columns, lastKey) + 1
	for _, cells := range grid.Rows {
		var row featureRow
		for _, cell := range cells {
			row.keys = append(row.keys, cell)
		}
		for column := first; column < len(cells); column++ {
			row.features = append(row.features, row.keys.Number(column))
		}
		row.keys = row.keys[:first]
		rows = append(rows, row)
	}
	return grid.Columns[first:], rows
}
