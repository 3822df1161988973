package takes

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
)

// The claims are model-written and model-labelled. The heuristics were never tuned on held_out.
func TestHeuristicsScoreWhatTheManualSays(t *testing.T) {
	manual := strings.Join(strings.Fields(readText(t, "../../docs/takes.md")), " ")
	m := measureHeuristics(t, "held_out")
	for _, figure := range []string{
		fmt.Sprintf("tested on %.0f claims", m.claims),
		fmt.Sprintf("precision of %.2f, a recall of %.2f and an F1 of %.2f", m.hits/m.found, m.hits/m.truths, m.f1()),
		fmt.Sprintf("category was right for %.2f", m.sameCategory/m.hits),
	} {
		if !strings.Contains(manual, figure) {
			t.Errorf("docs/takes.md does not say %q", figure)
		}
	}
}

func TestHeuristicsKeepUpOnTheClaimsThatShapedThem(t *testing.T) {
	if f1 := measureHeuristics(t, "development").f1(); f1 < 0.9 {
		t.Errorf("F1 is %.2f", f1)
	}
}

type measurement struct{ claims, found, truths, hits, sameCategory float64 }

func (m measurement) f1() float64 { return 2 * m.hits / (m.found + m.truths) }

func measureHeuristics(t *testing.T, name string) (m measurement) {
	for line := range strings.Lines(readText(t, "../../testdata/claims/"+name+".jsonl")) {
		var labelled struct {
			Claim, Category string
			Falsifiable     bool
		}
		if err := json.Unmarshal([]byte(line), &labelled); err != nil {
			t.Fatal(err)
		}
		falsifiability, category := guessClass(labelled.Claim, false)
		isFound := falsifiability >= definiteEvent && category != notPrediction
		m.claims, m.found, m.truths = m.claims+1, m.found+one(isFound), m.truths+one(labelled.Falsifiable)
		m.hits += one(isFound && labelled.Falsifiable)
		m.sameCategory += one(isFound && category == labelled.Category)
		if isFound != labelled.Falsifiable && name != "held_out" {
			t.Logf("%.1f for %q", falsifiability, labelled.Claim)
		}
	}
	t.Logf("F1 %.3f", m.f1())
	return m
}

func readText(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func one(is bool) float64 {
	if is {
		return 1
	}
	return 0
}
