package main

import (
	"cmp"
	"context"
	"strings"
)

// scalings has a benchmark for each dimension, in which calib is its own peer.
func scalings() (all []benchmark) {
	for _, d := range dimensions {
		all = append(all, benchmark{"scaling-" + d.name, "1/10 input", 12, 0, d.tenfold})
	}
	return all
}

type step struct {
	label string
	run   side
}

// tenfold times each step at the dimension's size and at ten times that, in two homes.
func (d dimension) tenfold(ctx context.Context, t *trial) (results []result, err error) {
	size := t.size(d.size)
	err = withTrial(t.options, t.home, func(lesser *trial) error {
		small, large := d.steps(ctx, lesser, size), d.steps(ctx, t, 10*size)
		results = make([]result, len(large))
		for range t.Runs {
			for i, step := range large {
				ours, ourErr := step.run()
				theirs, theirErr := small[i].run()
				if err := cmp.Or(ourErr, theirErr); err != nil {
					return err
				}
				results[i] = result{label: "10× " + d.name + ": " + step.label, ours: results[i].ours.best(ours), theirs: results[i].theirs.best(theirs)}
			}
		}
		return cmp.Or(lesser.verify(ctx, d.holds(size)...), t.verify(ctx, d.holds(10*size)...))
	})
	return results, err
}

func (d dimension) steps(ctx context.Context, t *trial, size int) []step {
	ingest := t.firstIngest(ctx, d.name, size, d.generate)
	if d.refusal != "" {
		ingest = refused(ingest, d.refusal)
	}
	steps := []step{{"ingest", ingest}}
	for _, command := range d.commands {
		steps = append(steps, step{strings.TrimSuffix(command, " export"), t.calib(ctx, strings.Fields(command)...)})
	}
	if d.explained != "" {
		steps = append(steps, step{"explain", t.explain(ctx, d.explained)})
	}
	return steps
}

// explain times `calib explain` on the id that a query finds.
func (t *trial) explain(ctx context.Context, lookup string) side {
	return func() (usage, error) {
		found, err := query[struct{ ID string }](ctx, t, lookup)
		if err != nil {
			return usage{}, err
		}
		return t.calib(ctx, "explain", found[0].ID)()
	}
}
