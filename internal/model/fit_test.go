package model

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestSplitFillsEachBatchAndLosesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	prompt := func(batch []string) string { return "Instructions" + strings.Join(batch, "\n") }
	for range 200 {
		m := &Model{limits: Limits{Context: 1 + random.IntN(200)}}
		items := make([]string, random.IntN(60))
		for i := range items {
			items[i] = strings.Repeat("x", random.IntN(100))
		}
		batches := Split(m, items, prompt)
		if !slices.Equal(slices.Concat(batches...), items) {
			t.Fatalf("%q became %q", items, batches)
		}
		for i, batch := range batches {
			if len(batch) > 1 && !m.Fits(prompt(batch)) {
				t.Fatalf("%q does not fit %d tokens", batch, m.limits.Context)
			}
			if i+1 < len(batches) && m.Fits(prompt(append(batch, batches[i+1][0]))) {
				t.Fatalf("%q leaves room in %d tokens for the next item", batch, m.limits.Context)
			}
		}
	}
}
