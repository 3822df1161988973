package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/calib/calib/internal/store"
)

// tally counts labelled blames and what became of them.
type tally struct {
	labels, faults float64
	// counted are the blames that would fail a change, and hits those of them that are true.
	counted, hits float64
	// failed are the true blames whose change would fail, by the labelled repair or by another.
	failed float64
}

func (t *tally) add(isTrue, isCounted, failsOtherwise bool) {
	t.labels, t.faults = t.labels+1, t.faults+oneIf(isTrue)
	t.counted, t.hits = t.counted+oneIf(isCounted), t.hits+oneIf(isTrue && isCounted)
	t.failed += oneIf(isTrue && (isCounted || failsOtherwise))
}

func (t tally) print(table io.Writer, name string) {
	fmt.Fprintf(table, "%s\t%.0f\t%.3f\t%.0f\t%.3f\t%.3f\t%.3f\n",
		name, t.labels, t.faults/t.labels, t.counted, t.hits/t.counted, t.hits/t.faults, t.failed/t.faults)
}

// madeBlames are the blames that no rule has cleared.
type madeBlames struct {
	has map[pair]bool
	// inTime has, for each change, the blames whose repairs came soon enough to fail it.
	inTime map[string][]pair
	// doubtful is the probability up to which a blame does not count.
	doubtful float64
}

func loadMadeBlames(ctx context.Context, db *store.DB) (made madeBlames, err error) {
	made = madeBlames{has: map[pair]bool{}, inTime: map[string][]pair{}}
	if made.doubtful, err = store.One[float64](ctx, db, "SELECT doubtful_probability FROM settings"); err != nil {
		return made, err
	}
	return made, store.Each(ctx, db, func(row struct {
		Change, Repair string
		IsInTime       bool
	}) error {
		p := pair{row.Change, row.Repair}
		made.has[p] = true
		if row.IsInTime {
			made.inTime[p.change] = append(made.inTime[p.change], p)
		}
		return nil
	}, "SELECT change.hash AS change, fix.hash AS repair, days_to_repair <= (SELECT within_days FROM settings) AS is_in_time FROM "+blamesMade)
}

// measureLeavingOut measures each repository under weights that were fitted without it.
func (all labels) measureLeavingOut(made madeBlames, factors []*factor, out io.Writer) error {
	var repos []string
	for _, l := range all {
		repos = append(repos, l.repo)
	}
	if repos = slices.Compact(slices.Sorted(slices.Values(repos))); len(repos) < 2 {
		_, err := fmt.Fprintln(out, nothingToLeaveOut)
		return err
	}
	chance := func(p pair) float64 { return factors[0].probability(p) * factors[1].probability(p) }
	isCounted := func(p pair) bool { return made.has[p] && chance(p) > made.doubtful }

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "left out\tlabels\ttrue\tcounted\tprecision\tblames kept\tfailures kept")
	var total tally
	var stated bands
	for _, repo := range repos {
		for _, f := range factors {
			f.fitWithout(repo, all)
		}
		var own tally
		for _, l := range all {
			if l.repo != repo {
				continue
			}
			if made.has[l.pair] {
				stated.add(chance(l.pair), l.word == fault)
			}
			counts, failsOtherwise := isCounted(l.pair), slices.ContainsFunc(made.inTime[l.change], isCounted)
			own.add(l.word == fault, counts, failsOtherwise)
			total.add(l.word == fault, counts, failsOtherwise)
		}
		own.print(table, repo)
	}
	total.print(table, "all")
	stated.print(table)
	return table.Flush()
}
