package report

import (
	"strings"
	"testing"
)

func TestTrendIsClearOnlyWhenIntervalsPart(t *testing.T) {
	low, middle, high := Failures{Low: 0.01, High: 0.1}, Failures{Low: 0.05, High: 0.25}, Failures{Low: 0.2, High: 0.4}
	for want, got := range map[string]string{"a clear rise": trend(low, high), "a clear fall": trend(high, low), "may be chance": trend(low, middle)} {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

func TestAgentsAreNamedOnlyWhenTheyStandOut(t *testing.T) {
	repo := Repo{Name: "shop", Agents: []Failures{
		{"(none)", 100, 2, 0.02, 0.01, 0.07, new(0.2)},
		{"Careful", 100, 2, 0.02, 0.01, 0.07, new(0.2)},
		{"Usual", 100, 20, 0.2, 0.13, 0.29, new(0.2)},
		{"Hasty", 100, 50, 0.5, 0.4, 0.6, new(0.2)},
		{"New", 2, 2, 1, 0.34, 1, new(0.2)},
	}}
	const want = "In shop, changes written with Careful failed less often than their sizes predict: 2.0% of 100, against 20.0%. " +
		"In shop, changes written with Hasty failed more often than their sizes predict: 50.0% of 100, against 20.0%."
	if got := repo.agentFinding(settings{FewestForecasts: 5}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
