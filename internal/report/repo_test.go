package report

import (
	"testing"
	"time"

	"github.com/calib/calib/internal/render"
)

func TestQuartersAndMonthsArePartialUnlessWhollyCovered(t *testing.T) {
	covered := Trend{CoveredFromUs: time.Date(2026, 1, 1, 9, 0, 0, 0, time.UTC).UnixMicro(), CoveredUntilUs: time.Date(2026, 9, 1, 0, 0, 0, 0, time.UTC).UnixMicro()}
	for period, want := range map[string]bool{"2025-Q4": true, "2026-Q1": false, "2026-Q2": false, "2026-Q3": true, "2026-08": false, "2026-09": true} {
		if got := covered.isPartial(period); got != want {
			t.Errorf("%s is partial: %v, want %v", period, got, want)
		}
	}
}

func TestAgentsAreNamedOnlyWhenTheyStandOut(t *testing.T) {
	better, worse := render.Comparison{VersusExpected: new("better")}, render.Comparison{VersusExpected: new("worse")}
	repo := Repo{Trend: Trend{Name: "shop"}, Agents: []Failures{
		{"(none)", 100, 2, 0.02, 0.01, 0.07, new(0.2), better},
		{"Careful", 100, 2, 0.02, 0.01, 0.07, new(0.2), better},
		{"Unlucky", 100, 30, 0.3, 0.22, 0.4, new(0.2), render.Comparison{}},
		{"Hasty", 100, 50, 0.5, 0.4, 0.6, new(0.2), worse},
		{"New", 2, 2, 1, 0.34, 1, new(0.2), worse},
	}}
	const want = "In shop, changes written with Careful failed less often than similar changes: 2.0% of 100, against 20.0%. " +
		"In shop, changes written with Hasty failed more often than similar changes: 50.0% of 100, against 20.0%."
	if got := repo.agentFinding(settings{FewestForecasts: 5}, true); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
