package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

type gateCounts struct{ Takes, Duplicates, Gradeable int }

type takeScore struct {
	N, Correct, Incorrect, Partial, Resolved, Pending int
	TotalBets                                         int `json:"total_bets"`
	UnresolvableCount                                 int `json:"unresolvable_count"`
	Accuracy, Brier                                   *float64
	CorrectRate                                       *float64 `json:"correct_rate"`
	IncorrectRate                                     *float64 `json:"incorrect_rate"`
	PartialRate                                       *float64 `json:"partial_rate"`
	UnresolvableRate                                  *float64 `json:"unresolvable_rate"`
}

type takeFigures struct {
	gateCounts
	Overall    takeScore
	ByCategory map[string]takeScore `json:"by_category"`
}

func (s *sandbox) takeFigures() takeFigures {
	s.t.Helper()
	figures := takeFigures{
		gateCounts: decode[gateCounts](s.t, s.calib("takes", "gate", "--format", "jsonl")),
		Overall:    decode[takeScore](s.t, s.calib("takes", "score", "--by", "all", "--format", "jsonl")),
		ByCategory: map[string]takeScore{},
	}
	for _, row := range decode[[]struct {
		Name string
		takeScore
	}](s.t, s.calib("takes", "score", "--format", "json")) {
		figures.ByCategory[row.Name] = row.takeScore
	}
	return figures
}

func TestTakeCases(t *testing.T) {
	eachCase(t, "takes", func(box *sandbox, dir string) {
		t := box.t
		want := decode[struct {
			Options struct {
				Dedup                 bool
				RequireFalsifiability bool `json:"require_falsifiability"`
			}
			takeFigures
		}](t, readFile(t, dir, "expected.json"))
		expectFigures := func(when string) {
			t.Helper()
			// The cases give six decimals.
			if diff := cmp.Diff(want.takeFigures, box.takeFigures(), cmpopts.EquateApprox(0, 1e-6), cmp.AllowUnexported(takeFigures{})); diff != "" {
				t.Errorf("%s (-want +got):\n%s", when, diff)
			}
		}
		box.env = append(box.env, fmt.Sprint("CALIB_DEDUP=", want.Options.Dedup), fmt.Sprint("CALIB_REQUIRE_FALSIFIABILITY=", want.Options.RequireFalsifiability))
		inputs, err := filepath.Glob(filepath.Join(box.copyDir(dir), "[pt]a*")) // pages, takes.json or takes.jsonl
		check(t, err)
		box.calib("ingest", inputs[0])
		expectFigures("ingested")

		box.calib("export", "out")
		box.env = append(box.env, "CALIB_DB="+box.path("second.db"))
		box.calib("ingest", "out/takes.jsonl", "--strict")
		expectFigures("read back from the export")
	})
}
