package history

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
)

// Conclusion says what the groups' figures show, if anything.
func (r Rates) Conclusion() string {
	groups := slices.DeleteFunc(slices.Clone(r.Groups), func(g Rate) bool { return g.Settled == 0 || g.Repo == AllRepos })
	hasManyRepos := slices.ContainsFunc(groups, func(g Rate) bool { return g.Repo != groups[0].Repo })
	for i, group := range groups {
		if group.Name == "." {
			groups[i].Name = "the root"
		}
		if hasManyRepos {
			groups[i].Name += " in " + group.Repo
		}
	}
	// What is expected goes by these, so they cannot differ from it.
	isStratum := len(r.By) == 1 && r.Has("all", "year", "class", "size")
	switch {
	case len(groups) < 2, isStratum && hasManyRepos: // teams mark their repairs too differently to be ranked
		return ""
	case r.Has("directory", "file"):
		return strings.TrimSpace(mostFaults(groups) + " " + standouts(groups))
	case isStratum:
		return spread(groups)
	}
	return standouts(groups)
}

// standouts names the groups that are better or worse than their classes predict.
func standouts(groups []Rate) string {
	if !slices.ContainsFunc(groups, func(g Rate) bool { return g.Ratio != nil }) {
		return ""
	}
	var sentences []string
	for _, side := range []struct{ versus, words string }{{"worse", "More"}, {"better", "Fewer"}} {
		var names []string
		for _, group := range groups {
			if group.Is(side.versus) {
				names = append(names, fmt.Sprintf("%s (%s, against %s)", group.Name, render.Percent(group.RateWithin), render.Percent(group.ExpectedRate)))
			}
		}
		if len(names) > 0 {
			sentences = append(sentences, fmt.Sprintf("%s failures than similar changes: %s.", side.words, render.List(names, mostNamed)))
		}
	}
	return cmp.Or(strings.Join(sentences, " "), "No group is shown to fail more or less often than similar changes of the same year.")
}

func mostFaults(groups []Rate) string {
	groups = slices.DeleteFunc(slices.Clone(groups), func(g Rate) bool { return g.FailedWithin == 0 })
	slices.SortStableFunc(groups, func(a, b Rate) int { return b.FailedWithin - a.FailedWithin })
	var names []string
	for _, group := range groups[:min(len(groups), 3)] {
		names = append(names, fmt.Sprintf("%s (%d)", group.Name, group.FailedWithin))
	}
	if len(names) == 0 {
		return ""
	}
	return "The most faults were in " + render.List(names, mostNamed) + "."
}

// spread sets the group that surely fails least against the one that surely fails most, so that a tiny group is neither.
func spread(groups []Rate) string {
	least := slices.MinFunc(groups, func(a, b Rate) int { return cmp.Compare(*a.RateWithinHigh, *b.RateWithinHigh) })
	most := slices.MaxFunc(groups, func(a, b Rate) int { return cmp.Compare(*a.RateWithinLow, *b.RateWithinLow) })
	if *least.RateWithinHigh >= *most.RateWithinLow {
		return "The groups' intervals all overlap, so their differences may be chance."
	}
	return fmt.Sprintf("The rate is clearly higher for %s (%s) than for %s (%s).", most.Name, render.Percent(most.RateWithin), least.Name, render.Percent(least.RateWithin))
}
