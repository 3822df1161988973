package rules

import (
	"fmt"

	"github.com/calib/calib/internal/rulebook"
)

// guessNominations nominates the shape of each cluster that looks like clutter.
func guessNominations(clusters []cluster) (items []Item) {
	for _, c := range clusters {
		if !c.IsSuspect {
			continue
		}
		lifetime := rulebook.Temporary
		if convention := shapeOf(c.sample[0]).convention; convention != nil {
			lifetime = convention.lifetime
		}
		items = append(items, Item{Kind: Proposed, Rule: rulebook.Rule{Glob: c.Shape, Lifetime: lifetime}, cluster: c})
	}
	return items
}

// guessVerdict confirms a deletion rule only if a convention settles it and nothing speaks against it.
func guessVerdict(item *Item, references []reference) verdict {
	ask := func(format string, args ...any) verdict {
		return verdict{answer: consult, Rule: rulebook.Rule{Why: fmt.Sprintf(format, args...)}}
	}
	if !item.Deletes() {
		return verdict{answer: confirm, Rule: rulebook.Rule{Why: "Keeping these loses nothing."}}
	}
	c := shapeOf(item.matches[0]).convention
	switch {
	case c == nil:
		return ask("Nothing shows what these files are for. Can they be made again, or are they the only copy?")
	case c.whyGo == "" || c.lifetime != item.Lifetime:
		return ask("These are %s. Do they stay once they have been used?", c.what)
	case len(references) > 0:
		return ask("These look like %s, but %s refers to %s. Can they go?", c.what, references[0].From, references[0].To)
	case len(item.related) > 0:
		return ask("These look like %s, but a rule on %s was turned down before. Can they go?", c.what, item.related[0].Glob)
	}
	for _, file := range item.matches {
		s := shapeOf(file)
		if s.convention == nil || s.convention.what != c.what || !s.IsSuspect {
			return ask("These look like %s, but %s does not. Can they all go?", c.what, file)
		}
		// A file that waits to be called served is never deleted unasked.
		if word := preciousWords.firstIn(file); word != "" && c.lifetime == rulebook.Temporary && c != &toolCache {
			return ask("These look like %s, but the word %q in %s suggests that it matters. Can they go?", c.what, word, file)
		}
	}
	return verdict{answer: confirm, Rule: rulebook.Rule{Tier: c.tier, Why: fmt.Sprintf("These are %s; %s.", c.what, c.whyGo)}}
}
