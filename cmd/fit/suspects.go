package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/calib/calib/internal/store"
)

// amongSuspects allows for the repairs whose culprit no feature points to. That keeps it from being too sure of
// a clear case, and too timid in the rest.
var amongSuspects = logit{surprises: 0.04, ridge: 0.3}

const nothingToLeaveOut = "With one repository, nothing can be left out to measure the fit on."

func fitSuspects(ctx context.Context, db *store.DB, out io.Writer) ([]scoresView, error) {
	features, repairs, err := loadRepairs(ctx, db)
	if err != nil {
		return nil, err
	} else if len(repairs) == 0 {
		return nil, errors.New(`no commit there has a "Fixes: SHA" trailer that names an earlier one`)
	}
	leastNamed, err := store.One[float64](ctx, db, "SELECT least_culprit_probability FROM settings")
	if err != nil {
		return nil, err
	}
	fitWithout := func(repo string) []float64 {
		var choices []choice
		for _, r := range repairs {
			if r.repo != repo {
				choices = append(choices, r.suspects)
			}
		}
		return amongSuspects.fit(choices, len(features))
	}
	auditLeavingOut(out, repairs, fitWithout, leastNamed)
	return []scoresView{{
		subject: "suspect", features: features, weights: fitWithout(""),
		keys:    fmt.Sprintf("fix_id, suspect_id, wrote_a_changed_line, %v AS surprises", amongSuspects.surprises),
		purpose: "The logarithm of the odds that a suspect is the culprit, against none of them being so. One row per repair and suspect.",
	}}, nil
}

type audit struct{ pairs, fixes, named, hits, amongSix float64 }

// auditLeavingOut measures each repository under weights that were fitted without it.
func auditLeavingOut(out io.Writer, repairs []repair, fitWithout func(repo string) []float64, leastNamed float64) {
	var repos []string
	for _, r := range repairs {
		if !slices.Contains(repos, r.repo) {
			repos = append(repos, r.repo)
		}
	}
	if len(repos) < 2 {
		fmt.Fprintln(out, nothingToLeaveOut)
		return
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer func() { _ = table.Flush() }()
	fmt.Fprintln(table, "left out\tpairs\tprecision\trecall\tamong six")
	var precision, recall, amongSix float64
	var stated bands
	n := float64(len(repos))
	for _, repo := range repos {
		weights := fitWithout(repo)
		var a audit
		for _, r := range repairs {
			if r.repo == repo {
				a.add(r, r.suspects.probabilities(weights), leastNamed, &stated)
			}
		}
		fmt.Fprintf(table, "%s\t%.0f\t%.3f\t%.3f\t%.3f\n", repo, a.pairs, a.hits/a.named, a.hits/a.pairs, a.amongSix/a.fixes)
		precision, recall, amongSix = precision+a.hits/a.named/n, recall+a.hits/a.pairs/n, amongSix+a.amongSix/a.fixes/n
	}
	fmt.Fprintf(table, "mean\t\t%.3f\t%.3f\t%.3f\n", precision, recall, amongSix)
	stated.print(table)
}

func (a *audit) add(r repair, chances []float64, leastNamed float64, stated *bands) {
	a.pairs, a.fixes = a.pairs+float64(r.truths), a.fixes+1
	if len(chances) == 0 {
		return
	}
	order := make([]int, len(chances))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(chances[b], chances[a]) })
	a.amongSix += oneIf(slices.ContainsFunc(order[:min(len(order), 6)], func(i int) bool { return r.suspects[i].isTrue }))
	chance, isHit := amongSuspects.hedge(chances[order[0]], len(chances)), r.suspects[order[0]].isTrue
	if stated.add(chance, isHit); chance >= leastNamed {
		a.named, a.hits = a.named+1, a.hits+oneIf(isHit)
	}
}
