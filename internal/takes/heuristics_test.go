package takes

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// The claims are model-written and model-labelled. The heuristics were never tuned on held_out.
func TestHeuristicsFindPredictions(t *testing.T) {
	for name, floor := range map[string]float64{"development": 0.8, "held_out": 0.75} {
		t.Run(name, func(t *testing.T) {
			text, err := os.ReadFile("../../testdata/claims/" + name + ".jsonl")
			if err != nil {
				t.Fatal(err)
			}
			var found, truths, hits, sameCategory float64
			for line := range strings.Lines(string(text)) {
				var labelled struct {
					Claim, Category string
					Falsifiable     bool
				}
				if err := json.Unmarshal([]byte(line), &labelled); err != nil {
					t.Fatal(err)
				}
				class := guessClass(labelled.Claim)
				isFound := class.Falsifiability >= 0.7 && class.Category != notPrediction
				found, truths, hits = found+one(isFound), truths+one(labelled.Falsifiable), hits+one(isFound && labelled.Falsifiable)
				sameCategory += one(isFound && class.Category == labelled.Category)
				if isFound != labelled.Falsifiable && name != "held_out" {
					t.Logf("%.1f for %q", class.Falsifiability, labelled.Claim)
				}
			}
			f1 := 2 * hits / (found + truths)
			t.Logf("precision %.2f, recall %.2f, F1 %.2f; category right for %.2f of the hits", hits/found, hits/truths, f1, sameCategory/hits)
			if f1 < floor {
				t.Errorf("F1 is under %.2f", floor)
			}
		})
	}
}

func one(is bool) float64 {
	if is {
		return 1
	}
	return 0
}
