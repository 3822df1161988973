package rules

import (
	"context"
	"fmt"
	"regexp"

	"github.com/calib/calib/internal/rules/rulebook"
)

// guessNominations nominates the shape of each cluster.
func guessNominations(clusters []cluster) (items []Item) {
	for _, c := range clusters {
		lifetime := rulebook.Temporary
		if convention := shapeOf(c.sample[0]).convention; convention != nil {
			lifetime = convention.lifetime
		}
		items = append(items, Item{Kind: Proposed, Rule: rulebook.Rule{Glob: c.Shape, Lifetime: lifetime}, cluster: c})
	}
	return items
}

var backupSuffix = regexp.MustCompile(`(~|\.\w+)$`)

// guessVerdict confirms a deletion rule only if a convention settles it and nothing speaks against it.
func (w *Workspace) guessVerdict(ctx context.Context, item *Item, d dossier) verdict {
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
	}
	if objection := w.objection(ctx, c, item, d); objection != "" {
		return ask("These look like %s, but %s. Can they go?", c.what, objection)
	}
	return verdict{answer: confirm, Rule: rulebook.Rule{Tier: c.tier, Why: fmt.Sprintf("These are %s; %s.", c.what, c.whyGo)}}
}

// objection is the first thing that speaks against taking a nomination's files for what their names suggest.
func (w *Workspace) objection(ctx context.Context, c *convention, item *Item, d dossier) string {
	if len(d.References) > 0 {
		return fmt.Sprintf("%s refers to %s", d.References[0].From, d.References[0].To)
	}
	if len(item.related) > 0 {
		return fmt.Sprintf("a rule on %s was turned down before", item.related[0].Glob)
	}
	for _, e := range d.Excerpts {
		if words := plea.FindString(e.Text); words != "" {
			return fmt.Sprintf("%s says %q", e.Path, words)
		}
	}
	// A file that waits to be called served is never deleted unasked, so less is needed to let its rule pass.
	telling := standingWords
	if c.lifetime == rulebook.Temporary {
		telling = preciousWords
	}
	for _, file := range item.matches {
		s := shapeOf(file)
		switch word := telling.firstIn(file); {
		case ctx.Err() != nil:
			return "calib was interrupted"
		case s.convention == nil || s.convention.what != c.what || !s.IsSuspect || c == &runFolder && s.Shape != item.cluster.Shape:
			return s.Unit + " is not like the rest"
		case word != "" && c != &toolCache:
			return fmt.Sprintf("the word %q in %s suggests that it matters", word, file)
		case c.what == backup.what && !w.tree.IsTracked(backupSuffix.ReplaceAllString(file, "")):
			return file + " is no copy of a tracked file"
		}
	}
	return ""
}
