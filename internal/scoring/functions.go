package scoring

import (
	"cmp"
	"database/sql/driver"
	"math"
	"slices"

	"github.com/calib/calib/internal/store"
)

func init() {
	for name, side := range map[string]float64{"wilson_low": -1, "wilson_high": 1} {
		store.RegisterFunction(name, 2, func(args store.Args) (driver.Value, error) {
			hits, n := args.Number(0), args.Number(1)
			if n <= 0 || hits < 0 || hits > n {
				return nil, nil
			}
			return wilson(hits, n, side), nil
		})
	}
	store.RegisterFunction("binomial_p", 3, func(args store.Args) (driver.Value, error) {
		hits, n, rate := args.Number(0), args.Number(1), args.Number(2)
		if n <= 0 || hits < 0 || hits > n || rate <= 0 || rate >= 1 {
			return nil, nil
		}
		return binomialP(hits, n, rate), nil
	})
	store.RegisterAggregate("isotonic_brier", 3, func() store.Aggregate { return &isotonic{} })
}

// wilson is the lower (side -1) or upper (side 1) end of Wilson's 95% interval for a rate.
func wilson(hits, n, side float64) float64 {
	const z = 1.959963984540054
	if hits == 0 && side < 0 || hits == n && side > 0 {
		return hits / n // exactly, which rounding would miss
	}
	return (hits + z*z/2 + side*z*math.Sqrt(hits*(n-hits)/n+z*z/4)) / (n + z*z)
}

// binomialP is twice the chance of a count as far out as hits, on its own side of what the rate leads one to expect.
func binomialP(hits, n, rate float64) float64 {
	if hits < n*rate {
		hits, rate = n-hits, 1-rate
	}
	logFactorial := func(x float64) float64 {
		value, _ := math.Lgamma(x + 1)
		return value
	}
	term := math.Exp(logFactorial(n) - logFactorial(hits) - logFactorial(n-hits) + hits*math.Log(rate) + (n-hits)*math.Log1p(-rate))
	tail := 0.0
	for k := hits; tail+term > tail; k++ {
		tail, term = tail+term, term*(n-k)/(k+1)*rate/(1-rate)
	}
	return min(1, 2*tail)
}

// isotonic is the SQL aggregate isotonic_brier(probability, outcome, n): the Brier score that the
// forecasts would have had after the best recalibration that keeps their order.
type isotonic struct{ pools []pool }

type pool struct{ probability, hits, n float64 }

func (f *isotonic) Add(args store.Args) {
	f.pools = append(f.pools, pool{args.Number(0), args.Number(1) * args.Number(2), args.Number(2)})
}

// Result pools adjacent violators. Among equal probabilities hits sort first, so that they always pool.
func (f *isotonic) Result() (driver.Value, error) {
	slices.SortFunc(f.pools, func(a, b pool) int {
		return cmp.Or(cmp.Compare(a.probability, b.probability), cmp.Compare(b.hits*a.n, a.hits*b.n))
	})
	var fit []pool
	for _, next := range f.pools {
		for len(fit) > 0 && fit[len(fit)-1].hits*next.n >= next.hits*fit[len(fit)-1].n {
			last := fit[len(fit)-1]
			fit, next.hits, next.n = fit[:len(fit)-1], next.hits+last.hits, next.n+last.n
		}
		fit = append(fit, next)
	}
	var squaredErrors, n float64
	for _, p := range fit {
		squaredErrors, n = squaredErrors+p.hits*(p.n-p.hits)/p.n, n+p.n
	}
	if n == 0 {
		return nil, nil
	}
	return squaredErrors / n, nil
}
