package main

import "math"

// ridge pulls each weight toward 0, which keeps a rare feature from taking an extreme one.
const ridge = 1.0

// surprises is the share of repairs whose culprit no feature points to. Allowing for them keeps the model from being
// too sure of a clear case, and too timid in the rest. It is written beside the weights.
const surprises = 0.04

// hedge spreads the surprises evenly over the suspects and "none of them".
func hedge(chance float64, suspects int) float64 {
	return (1-surprises)*chance + surprises/float64(1+suspects)
}

// probabilities gives each suspect's chance under a conditional logit, in which "none of them" scores 0.
func probabilities(r *repair, weights []float64) []float64 {
	chances, total := make([]float64, len(r.suspects)), 1.0
	for i, s := range r.suspects {
		score := 0.0
		for j, value := range s.features {
			score += weights[j] * value
		}
		chances[i] = math.Exp(score)
		total += chances[i]
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}

// fit maximises the likelihood by Newton's method. Where a repair has several true suspects, to choose any of them is right.
func fit(repairs []*repair, width int) []float64 {
	weights := make([]float64, width)
	for range 100 {
		gradient, curvature := make([]float64, width), make([][]float64, width)
		for j := range width {
			curvature[j] = make([]float64, width)
			gradient[j], curvature[j][j] = -ridge*weights[j], ridge
		}
		for _, r := range repairs {
			accumulate(r, weights, gradient, curvature)
		}
		step, longest := solve(curvature, gradient), 0.0
		for _, move := range step {
			longest = max(longest, math.Abs(move))
		}
		for j, move := range step {
			weights[j] += move / max(1, longest) // a full step from far away can overshoot
		}
		if longest < 1e-5 {
			break
		}
	}
	return weights
}

func accumulate(r *repair, weights, gradient []float64, curvature [][]float64) {
	chances, found := probabilities(r, weights), 0.0
	for i, s := range r.suspects {
		if s.isTrue {
			found += chances[i]
		}
	}
	likelihood := found
	if found == 0 {
		likelihood = 1
		for _, chance := range chances {
			likelihood -= chance
		}
	}
	// A repair counts as far as it is likely to be one that the features can explain.
	trust := (1 - surprises) * likelihood / hedge(likelihood, len(chances))
	mean := make([]float64, len(weights))
	for i, chance := range chances {
		s := r.suspects[i]
		for j, value := range s.features {
			if s.isTrue {
				gradient[j] += trust * value * chance / found
			}
			mean[j] += chance * value
			for k := 0; value != 0 && k < len(weights); k++ {
				curvature[j][k] += trust * chance * value * s.features[k]
			}
		}
	}
	for j := range mean {
		gradient[j] -= trust * mean[j]
		for k := range mean {
			curvature[j][k] -= trust * mean[j] * mean[k]
		}
	}
}

// solve finds x in ax = b by elimination, which needs no pivoting since a is positive definite. It overwrites both.
func solve(a [][]float64, b []float64) []float64 {
	for i := range a {
		for j := range a {
			if j == i {
				continue
			}
			factor := a[j][i] / a[i][i]
			for k := range a {
				a[j][k] -= factor * a[i][k]
			}
			b[j] -= factor * b[i]
		}
	}
	for i := range b {
		b[i] /= a[i][i]
	}
	return b
}
