package main

import "math"

// choice is some options, of which those that are true were chosen. "None of them" is one more, and scores 0.
// So a choice with one option is a yes or a no.
type choice []option

type option struct {
	features []float64
	isTrue   bool
}

func (c choice) probabilities(weights []float64) []float64 {
	chances, total := make([]float64, len(c)), 1.0
	for i, o := range c {
		score := 0.0
		for j, value := range o.features {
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

// logit is a conditional logit.
type logit struct {
	// surprises is the share of the choices that are made at random.
	surprises float64
	// ridge pulls each weight toward 0, which keeps a rare feature from taking an extreme one.
	ridge float64
}

// hedge spreads the surprises evenly over some options and "none of them".
func (l logit) hedge(chance float64, options int) float64 {
	return (1-l.surprises)*chance + l.surprises/float64(1+options)
}

// fit maximises the likelihood by Newton's method. Where several options are true, to choose any of them is right.
func (l logit) fit(choices []choice, width int) []float64 {
	weights := make([]float64, width)
	for range 100 {
		gradient, curvature := make([]float64, width), make([][]float64, width)
		for j := range width {
			curvature[j] = make([]float64, width)
			gradient[j], curvature[j][j] = -l.ridge*weights[j], l.ridge
		}
		for _, c := range choices {
			l.accumulate(c, weights, gradient, curvature)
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

func (l logit) accumulate(c choice, weights, gradient []float64, curvature [][]float64) {
	chances, found := c.probabilities(weights), 0.0
	for i, s := range c {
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
	// A choice counts as far as it is likely to be one that the features can explain.
	trust := (1 - l.surprises) * likelihood / l.hedge(likelihood, len(chances))
	mean := make([]float64, len(weights))
	for i, chance := range chances {
		s := c[i]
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
