package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"sort"
	"text/tabwriter"
)

// bandEdges are those of `calib culprits --audit`.
var bandEdges = []float64{0, 0.3, 0.5, 0.7, 0.9}

type tally struct{ pairs, fixes, named, hits, amongSix float64 }

type band struct{ fixes, stated, hits float64 }

// crossValidate leaves each history out of the fit in turn, and measures it.
func crossValidate(out io.Writer, data dataset) {
	var repos []string
	for _, r := range data.repairs {
		if !slices.Contains(repos, r.repo) {
			repos = append(repos, r.repo)
		}
	}
	if len(repos) < 2 {
		fmt.Fprintln(out, "With one history, nothing can be left out to measure the fit on.")
		return
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer func() { _ = table.Flush() }()
	fmt.Fprintln(table, "left out\tpairs\tprecision\trecall\tamong six")
	var precision, recall, amongSix float64
	bands, n := make([]band, len(bandEdges)), float64(len(repos))
	for _, repo := range repos {
		weights := fit(slices.DeleteFunc(slices.Clone(data.repairs), func(r *repair) bool { return r.repo == repo }), len(data.features))
		var t tally
		for _, r := range data.repairs {
			if r.repo == repo {
				t.add(r, probabilities(r, weights), data.leastProbability, bands)
			}
		}
		fmt.Fprintf(table, "%s\t%.0f\t%.3f\t%.3f\t%.3f\n", repo, t.pairs, t.hits/t.named, t.hits/t.pairs, t.amongSix/t.fixes)
		precision, recall, amongSix = precision+t.hits/t.named/n, recall+t.hits/t.pairs/n, amongSix+t.amongSix/t.fixes/n
	}
	fmt.Fprintf(table, "mean\t\t%.3f\t%.3f\t%.3f\n\nprobability from\tfixes\tstated\tobserved\n", precision, recall, amongSix)
	for i, b := range bands {
		if b.fixes > 0 {
			fmt.Fprintf(table, "%.1f\t%.0f\t%.3f\t%.3f\n", bandEdges[i], b.fixes, b.stated/b.fixes, b.hits/b.fixes)
		}
	}
}

func (t *tally) add(r *repair, chances []float64, leastProbability float64, bands []band) {
	t.pairs, t.fixes = t.pairs+float64(r.truths), t.fixes+1
	if len(chances) == 0 {
		return
	}
	order := make([]int, len(chances))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(chances[b], chances[a]) })
	if slices.ContainsFunc(order[:min(len(order), 6)], func(i int) bool { return r.suspects[i].isTrue }) {
		t.amongSix++
	}
	chance, hit := hedge(chances[order[0]], len(chances)), 0.0
	if r.suspects[order[0]].isTrue {
		hit = 1
	}
	b := &bands[sort.Search(len(bandEdges), func(i int) bool { return bandEdges[i] > chance })-1]
	b.fixes, b.stated, b.hits = b.fixes+1, b.stated+chance, b.hits+hit
	if chance >= leastProbability {
		t.named, t.hits = t.named+1, t.hits+hit
	}
}
