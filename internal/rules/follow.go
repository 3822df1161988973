package rules

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/rules/rulebook"
)

// follow does to a nomination what its verdict says.
func (w *Workspace) follow(ctx context.Context, item *Item, v verdict) error {
	v.Glob, v.Lifetime = cmp.Or(v.Glob, item.Glob), cmp.Or(v.Lifetime, item.Lifetime)
	switch {
	case v.answer == reject:
		item.ConsiderInstead = v.considerInstead
		item.close(Rejected, "%s", v.Why)
		return nil
	case v.answer == consult:
		item.Lifetime, item.Tier, item.MaxAgeDays, item.Extract = v.Lifetime, v.Tier, v.MaxAgeDays, v.Extract
		item.ask(v.Why)
		return nil
	case v.Glob == item.Glob && v.Lifetime == item.Lifetime: // whichever word it used, a verdict that changes either is an amendment
		item.Rule = tidy(v.Rule)
		return nil
	}
	item.Notes = nil
	item.notef("The judge amended this from %s, %s.", item.Glob, item.Lifetime)
	item.Rule = tidy(v.Rule)
	if err := w.screen(ctx, item); err != nil || !item.isOpen() {
		return err
	}
	return w.survey(ctx, item)
}

// tidy spells out a new rule's tier and age, and leaves out what its lifetime has no use for.
func tidy(rule rulebook.Rule) rulebook.Rule {
	rule.Tier, rule.MaxAgeDays = rule.EffectiveTier(), rule.EffectiveMaxAgeDays()
	if !rule.Extracts() {
		rule.Extract = nil
	}
	return rule
}

// doubtWidened asks about each deletion rule that the judge amended to reach a file that is referred to, since it did not see that.
func (w *Workspace) doubtWidened(ctx context.Context, items []*Item, dossiers []dossier) error {
	var widened, unseen []*Item
	for i, item := range items {
		if added := slices.DeleteFunc(slices.Clone(item.matches), dossiers[i].Glob.Matches); item.isOpen() && item.Deletes() && len(added) > 0 {
			widened, unseen = append(widened, item), append(unseen, &Item{Rule: item.Rule, matches: added})
		}
	}
	references, err := w.references(ctx, unseen, false)
	for i, found := range references {
		if len(found) > 0 {
			widened[i].ask(fmt.Sprintf("%s But %s refers to %s, which the judge was not shown. Can they go?", widened[i].Why, found[0].From, found[0].To))
		}
	}
	return err
}

// absorb takes on the more careful terms of a second verdict on the same glob.
func (item *Item) absorb(other Item) {
	switch item.Proposed = cmp.Or(item.Proposed, other.Proposed); {
	case !item.isOpen():
	case item.Lifetime != other.Lifetime:
		item.Extract = cmp.Or(item.Extract, other.Extract)
		item.ask(fmt.Sprintf("The judge called these both %s and %s. How long do they live?", item.Lifetime, other.Lifetime))
	default:
		item.Extract, item.MaxAgeDays = cmp.Or(item.Extract, other.Extract), new(max(ingest.Value(item.MaxAgeDays), ingest.Value(other.MaxAgeDays)))
		if other.Tier == rulebook.Confirm {
			item.Tier = other.Tier
		}
		item.Rule = tidy(item.Rule)
	}
}
