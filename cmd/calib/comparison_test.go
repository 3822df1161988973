package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"testing"
)

type comparisonRow struct {
	Name       string
	Pairs      int
	Difference float64 `json:"brier_difference"`
	Low        float64 `json:"brier_difference_low"`
	High       float64 `json:"brier_difference_high"`
}

func TestPairedIntervalCoversTheTrueDifferenceInSimulation(t *testing.T) {
	t.Parallel()
	const trials = 200
	// Each question is of a kind: its true chance, what the forecaster says, and what the baseline says.
	for name, kinds := range map[string][][3]float64{
		"rare upsets":  {{0.95, 0.99, 0.9}},
		"close rivals": {{0.3, 0.32, 0.3}, {0.5, 0.45, 0.5}, {0.8, 0.85, 0.8}},
		"far apart":    {{0.1, 0.1, 0.5}, {0.6, 0.9, 0.5}, {0.9, 1, 0.5}},
	} {
		gap := func(kind [3]float64, outcome float64) float64 {
			return (kind[1]-outcome)*(kind[1]-outcome) - (kind[2]-outcome)*(kind[2]-outcome)
		}
		random, truth := rand.New(rand.NewPCG(1, 1)), 0.0
		for _, kind := range kinds {
			truth += gap(kind, kind[0]) / float64(len(kinds))
		}
		for _, n := range []int{5, 30, 100} {
			box, table, sums := newSandbox(t), []byte("question,forecaster,probability,outcome\n"), map[string]float64{}
			for question := range trials * n {
				kind, forecaster := oneOf(random, kinds...), fmt.Sprint(question/n)
				outcome := float64(happens(random, kind[0]))
				table = fmt.Appendf(table, "%d,%s,%v,%v\n%[1]d,base,%[5]v,%[4]v\n", question, forecaster, kind[1], outcome, kind[2])
				sums[forecaster] += gap(kind, outcome)
			}
			check(t, os.WriteFile(box.path("forecasts.csv"), table, 0o644))
			box.calib("ingest", "forecasts.csv", "--question", "question", "--strict")
			covered := 0.0
			for _, row := range decode[[]comparisonRow](t, box.calib("score", "--against", "base", "--sort", "pairs", "--format", "json"))[:trials] {
				expectSame(t, "pairs", n, row.Pairs)
				expectSame(t, "difference", sums[row.Name]/float64(n), row.Difference)
				if row.Low > row.Difference || row.High < row.Difference {
					t.Errorf("the interval leaves out the estimate: %+v", row)
				}
				if row.Low <= truth && truth <= row.High {
					covered++
				}
			}
			t.Logf("%s, n = %d: coverage %.3f", name, n, covered/trials)
			if standardError := math.Sqrt(0.95 * 0.05 / trials); covered/trials < 0.95-2*standardError {
				t.Error("that is further under 95% than chance explains")
			}
		}
	}
}
