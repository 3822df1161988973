package main

import (
	"strings"
	"testing"
)

func TestSimilarityAgreesWithPostgreSQL(t *testing.T) {
	t.Parallel()
	type pair struct {
		A, B       string
		Similarity float32
		IsAbove    bool `json:"above_0_8"`
	}
	array := "[" + strings.ReplaceAll(strings.TrimSpace(readFile(t, testdata, "cases", "trigram", "pairs.jsonl")), "\n", ",") + "]"
	box := newSandbox(t)
	box.calib("takes", "add", "The database needs to exist")
	query := `SELECT value ->> 'a' AS a, value ->> 'b' AS b, similarity(value ->> 'a', value ->> 'b') AS similarity
		FROM json_each('` + strings.ReplaceAll(array, "'", "''") + `') ORDER BY key`
	var got []pair
	for _, row := range decode[[]struct {
		A, B       string
		Similarity float64
	}](t, box.feed(query, "calib", "sql", "--format", "json")) {
		got = append(got, pair{row.A, row.B, float32(row.Similarity), row.Similarity > 0.8})
	}
	expectSame(t, "pairs", decode[[]pair](t, array), got)
}
