package main

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestPlantedWeightsAreRecovered(t *testing.T) {
	planted, random := []float64{-1.5, 2, -1, 0}, rand.New(rand.NewPCG(1, 1))
	choices := make([]choice, 5000)
	for i := range choices {
		// Taking the greatest score after adding Gumbel noise draws from a conditional logit, without the code under test.
		noise := func() float64 { return -math.Log(random.ExpFloat64()) }
		suspects, best, culprit := make(choice, 1+random.IntN(6)), noise(), -1
		for j := range suspects {
			suspects[j].features = []float64{1, float64(random.IntN(2)), random.NormFloat64(), random.NormFloat64()}
			score := noise()
			for k, value := range suspects[j].features {
				score += planted[k] * value
			}
			if score > best {
				best, culprit = score, j
			}
		}
		if culprit >= 0 {
			suspects[culprit].isTrue = true
		}
		choices[i] = suspects
	}
	for k, weight := range amongSuspects.fit(choices, len(planted)) {
		if !(math.Abs(weight-planted[k]) < 0.15) {
			t.Errorf("weight %d is %.2f, and %v was planted", k, weight, planted[k])
		}
	}
}
