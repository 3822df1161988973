package main

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

type forecast struct {
	probability float64
	outcome     int
}

type scoreRow struct {
	Name                                               string
	Brier, Miscalibration, Discrimination, Uncertainty float64
	Low                                                float64 `json:"brier_low"`
	High                                               float64 `json:"brier_high"`
}

// scoreForecasters imports each forecaster's forecasts, and returns the scorecard by name.
func scoreForecasters(t *testing.T, forecasters map[string][]forecast, flags ...string) map[string]scoreRow {
	box, table := newSandbox(t), []byte("forecaster,probability,outcome\n")
	for name, forecasts := range forecasters {
		for _, f := range forecasts {
			table = fmt.Appendf(table, "%s,%v,%d\n", name, f.probability, f.outcome)
		}
	}
	check(t, os.WriteFile(box.path("forecasts.csv"), table, 0o644))
	box.calib("ingest", "forecasts.csv", "--strict")
	scores := map[string]scoreRow{}
	for _, row := range decode[[]scoreRow](t, box.calib(append([]string{"score", "--dry-run", "--format", "json"}, flags...)...)) {
		scores[row.Name] = row
	}
	expectSame(t, "forecasters scored", len(forecasters), len(scores))
	return scores
}

func happens(random *rand.Rand, chance float64) int {
	if random.Float64() < chance {
		return 1
	}
	return 0
}

// recalibratedBrier fits by the max-min formula for isotonic regression, which shares nothing with calib's pooling.
func recalibratedBrier(forecasts []forecast) (brier float64) {
	hits, counts := map[float64]float64{}, map[float64]float64{}
	for _, f := range forecasts {
		hits[f.probability] += float64(f.outcome)
		counts[f.probability]++
	}
	levels := slices.Sorted(maps.Keys(counts))
	for _, f := range forecasts {
		fit := 0.0
		for from := range slices.Index(levels, f.probability) + 1 {
			lowest, hit, count := 1.0, 0.0, 0.0
			for _, level := range levels[from:] {
				if hit, count = hit+hits[level], count+counts[level]; level >= f.probability {
					lowest = min(lowest, hit/count)
				}
			}
			fit = max(fit, lowest)
		}
		brier += math.Pow(fit-float64(f.outcome), 2) / float64(len(forecasts))
	}
	return brier
}

func TestBrierIsMiscalibrationLessDiscriminationPlusUncertainty(t *testing.T) {
	eachSeed(t, 2, func(t *testing.T, random *rand.Rand) {
		forecasters := map[string][]forecast{}
		for i := range 150 {
			// Few steps make ties and certain misses; a slope under 0 makes a forecaster who is backwards.
			name, steps, base, slope := fmt.Sprint("f", i), oneOf(random, 1, 4, 10, 1000), oneOf(random, 0, 0.5, 0.5, 1), oneOf(random, -1, 0, 0.5, 1)
			for range 1 + random.IntN(40) {
				probability := float64(random.IntN(steps+1)) / float64(steps)
				forecasters[name] = append(forecasters[name], forecast{probability, happens(random, base+slope*(probability-0.5))})
			}
		}
		for name, got := range scoreForecasters(t, forecasters, "--detail") {
			expectSame(t, name+"'s parts", got.Brier, got.Miscalibration-got.Discrimination+got.Uncertainty)
			// Any fit would make the parts add up, so the fit is checked too.
			expectSame(t, name+"'s fit", recalibratedBrier(forecasters[name]), got.Brier-got.Miscalibration)
		}
	})
}

var sampleSizes = []int{5, 30, 300}

func (s scoreRow) covers(truth float64) bool { return s.Low <= truth && truth <= s.High }

func TestIntervalCoversTheTrueScoreInSimulation(t *testing.T) {
	t.Parallel()
	const trials = 400
	claims := []float64{0.6, 0.8, 0.9, 0.99}
	for _, missRate := range []float64{0.02, 0.4} {
		random, truth := rand.New(rand.NewPCG(1, 1)), 0.0
		for _, p := range claims {
			truth += (missRate*p*p + (1-missRate)*(1-p)*(1-p)) / float64(len(claims))
		}
		for _, n := range sampleSizes {
			samples, covered := map[string][]forecast{}, 0.0
			for i := range trials * n {
				name := fmt.Sprint(i / n)
				samples[name] = append(samples[name], forecast{oneOf(random, claims...), happens(random, 1-missRate)})
			}
			for _, score := range scoreForecasters(t, samples) {
				if score.covers(truth) {
					covered++
				}
			}
			t.Logf("n = %d, miss rate %v: coverage %.3f", n, missRate, covered/trials)
			if standardError := math.Sqrt(0.95 * 0.05 / trials); covered/trials < 0.95-2*standardError {
				t.Error("that is further under 95% than chance explains")
			}
		}
	}
}

// A forecaster who is always certain has the widest errors there are, and so few possible samples that all can be scored.
func TestIntervalCoversACertainForecasterAtAnyMissRate(t *testing.T) {
	t.Parallel()
	for _, n := range sampleSizes {
		samples := map[string][]forecast{}
		for misses := range n + 1 {
			samples[fmt.Sprint(misses)] = append(slices.Repeat([]forecast{{1, 0}}, misses), slices.Repeat([]forecast{{1, 1}}, n-misses)...)
		}
		scores, worst := scoreForecasters(t, samples), 1.0
		for perMille := 1; perMille <= 500; perMille++ {
			missRate, coverage := float64(perMille)/1000, 0.0
			chance := math.Pow(1-missRate, float64(n))
			for misses := range n + 1 {
				if scores[fmt.Sprint(misses)].covers(missRate) {
					coverage += chance
				}
				chance *= float64(n-misses) / float64(misses+1) * missRate / (1 - missRate)
			}
			worst = min(worst, coverage)
		}
		if t.Logf("n = %d: coverage is at least %.3f", n, worst); worst < 0.945 {
			t.Error("that rounds to under 95%")
		}
		if allRight := scores["0"]; allRight.Low != 0 || allRight.High > 5/float64(n) || scores[fmt.Sprint(n)].High != 1 {
			t.Errorf("the interval must stay in 0..1, and narrow as n grows: %+v", allRight)
		}
	}
}
