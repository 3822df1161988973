package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules/rulebook"
)

// Interview asks the person at the terminal about each rule and consult of a report that they have seen.
func (w *Workspace) Interview(ctx context.Context, p *Proposal, person string) (decisions []Decision, err error) {
	if len(p.Of(Proposed)) > 0 && p.Round == 1 {
		w.env.Console.Show("\n" + render.Wrap(legend, ""))
	}
	for _, item := range p.Items {
		var d Decision
		switch item.Kind {
		case Proposed:
			d, err = w.askAboutRule(ctx, item, person)
		case Question:
			if !slices.ContainsFunc(decisions, func(d Decision) bool { return d.Item.Glob == item.Glob }) {
				d, err = w.askConsult(ctx, item)
			}
		}
		if err != nil {
			return nil, err
		}
		if d.Action != "" {
			decisions = append(decisions, d)
		}
	}
	return decisions, w.askAboutOverlaps(ctx, decisions)
}

const legend = "For each rule: accept writes it, global writes it for all your repositories, decline stops it being proposed, " +
	"keep protects its files from every rule, and later asks again next time."

// askAboutOverlaps settles each refusal that another decision would undo, by a keep rule or by letting the other rule have the files.
func (w *Workspace) askAboutOverlaps(ctx context.Context, decisions []Decision) error {
	for i, d := range decisions {
		overlap, err := w.overlap(ctx, d, decisions)
		if err != nil {
			return err
		} else if overlap == "" {
			continue
		}
		choice, err := w.env.Console.Choose(ctx, overlap+". Let those files go, or keep them?", "go", string(KeepFiles))
		switch {
		case err != nil:
			return err
		case choice == "go":
			decisions[i].isOverlapMeant = true
		default:
			decisions[i].Action = KeepFiles
		}
	}
	return nil
}

func (w *Workspace) askAboutRule(ctx context.Context, item Item, person string) (d Decision, err error) {
	c := w.env.Console
	c.Show("\n" + item.card())
	choices := []string{string(Accept), "global", string(Decline), string(KeepFiles), "later"}
	if !item.Deletes() {
		choices = slices.Delete(choices, 3, 4)
	}
	choice, err := c.Choose(ctx, "Your decision?", choices...)
	d = Decision{Item: item, Action: Action(choice)}
	switch {
	case err != nil || choice == "later":
		return Decision{}, err
	case choice == "global":
		isSure, err := c.Confirm(ctx, fmt.Sprintf("It would hold in all your repositories. Write it to %s?", w.Global.Path))
		if err == nil && !isSure {
			return w.askAboutRule(ctx, item, person)
		}
		return Decision{Item: item, Action: Accept, GlobalApprover: person}, err
	case d.Action != Accept:
		d.Why, err = c.Ask(ctx, "Why? (optional)")
	}
	return d, err
}

func (w *Workspace) askConsult(ctx context.Context, item Item) (d Decision, err error) {
	c := w.env.Console
	c.Show("\n" + item.card())
	for {
		choice, err := c.Choose(ctx, "How long do they live?", slices.Concat(rulebook.Lifetimes, []string{string(NoRule), "later"})...)
		if err != nil || choice == "later" {
			return Decision{}, err
		}
		if d = (Decision{Item: item, Action: NoRule}); choice == string(NoRule) {
			for err == nil && d.Why == "" {
				d.Why, err = c.Ask(ctx, "Why is no rule needed?")
			}
			return d, err
		}
		d.Action, d.Lifetime = Answer, rulebook.Lifetime(choice)
		if err = w.vetAnswer(ctx, d); err == nil {
			c.Show(render.Wrap(terms(d.rule()), indent))
			return d, nil
		}
		c.Sayf("%v", err)
	}
}
