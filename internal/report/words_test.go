package report

import (
	"strings"
	"testing"

	"github.com/calib/calib/internal/render"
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
	better, worse := render.Comparison{VersusExpected: new("better")}, render.Comparison{VersusExpected: new("worse")}
	repo := Repo{Name: "shop", Agents: []Failures{
		{"(none)", 100, 2, 0.02, 0.01, 0.07, new(0.2), better},
		{"Careful", 100, 2, 0.02, 0.01, 0.07, new(0.2), better},
		{"Unlucky", 100, 30, 0.3, 0.22, 0.4, new(0.2), render.Comparison{}},
		{"Hasty", 100, 50, 0.5, 0.4, 0.6, new(0.2), worse},
		{"New", 2, 2, 1, 0.34, 1, new(0.2), worse},
	}}
	const want = "In shop, changes written with Careful failed less often than similar changes: 2.0% of 100, against 20.0%. " +
		"In shop, changes written with Hasty failed more often than similar changes: 50.0% of 100, against 20.0%."
	if got := repo.agentFinding(settings{FewestForecasts: 5}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
