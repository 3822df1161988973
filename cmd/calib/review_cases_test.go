package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// cellsByRow holds cells by their row's name and their column.
type cellsByRow map[string]map[string]any

// expectCells checks the wanted cells of a command's rows, each of which is named by its cells in the key columns.
func (s *sandbox) expectCells(want cellsByRow, keys []string, args ...string) {
	s.t.Helper()
	got := cellsByRow{}
	for _, row := range decode[[]map[string]any](s.t, s.calib(append(args, "--format", "json")...)) {
		var parts []string
		for _, key := range keys {
			parts = append(parts, row[key].(string))
		}
		name := strings.Join(parts, " ")
		got[name] = map[string]any{}
		for column := range want[name] {
			if cell, exists := row[column]; exists {
				got[name][column] = cell
			}
		}
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-4)); diff != "" {
		s.t.Errorf("%s (-want +got):\n%s", args, diff)
	}
}

func TestReviewCases(t *testing.T) {
	eachCase(t, "reviews", func(box *sandbox, dir string) {
		want := decode[struct {
			Now                       string
			Reviewers, Levels, Agents cellsByRow
		}](box.t, readFile(box.t, dir, "expected.json"))
		box.env = append(box.env, "CALIB_NOW="+want.Now)
		box.calib("ingest", box.repository("shop", readFile(box.t, dir, "history.fi")), filepath.Join(dir, "pulls.json"), box.copyDir(filepath.Join(dir, "ledger")))
		box.expectCells(want.Agents, []string{"name"}, "changes", "--by", "agent")
		box.expectCells(want.Reviewers, []string{"reviewer"}, "reviews")
		box.expectCells(want.Levels, []string{"reviewer", "level"},
			"reviews", "--by", "level", "--reviewer", "cursor-bugbot", "--reviewer", "greptile", "--reviewer", "ilse")
	})
}
