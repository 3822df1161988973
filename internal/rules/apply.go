package rules

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/rules/rulebook"
	"github.com/calib/calib/internal/store"
)

// Action is what a person does with an item.
type Action string

// The actions. An item with none is left for the next round to bring up again.
const (
	Accept  Action = "accept"
	Decline Action = "decline"
	// KeepFiles turns a proposed deletion rule into a keep rule.
	KeepFiles Action = "keep"
	// Answer gives a consult a lifetime.
	Answer Action = "answer"
	NoRule Action = "no-rule"
)

// Decision is a person's word on one item.
type Decision struct {
	Item     Item
	Action   Action
	Lifetime rulebook.Lifetime
	Why      string
	// GlobalApprover, if set, gave the second confirmation that puts the rule into the global rulebook.
	GlobalApprover string

	isOverlapMeant bool
}

// Outcome is a row of rule_rounds.
type Outcome struct {
	Round, RulesWritten, PoolBefore, PoolAfter int
	// StopReason is nil if another round is due.
	StopReason *string
}

// Apply writes a person's decisions, and the judge's rejections and consults, unless what they saw has changed.
func (w *Workspace) Apply(ctx context.Context, p *Proposal, person string, decisions []Decision) (outcome Outcome, err error) {
	db := w.env.DB
	err = db.Tx(ctx, func() error {
		if err := w.requireFresh(ctx, p); err != nil {
			return err
		}
		round := w.newRound(p, person)
		voidBefore, err := w.voided(ctx)
		if err != nil {
			return err
		}
		if round.PoolBefore, err = w.PoolSize(ctx); err != nil {
			return err
		}
		if round.RulesWritten, err = w.persist(ctx, p, person, decisions); err != nil {
			return err
		}
		if err := w.load(ctx, w.files); err != nil {
			return err
		}
		if err := w.warnOfVoided(ctx, func(v voidRule) bool { return !slices.Contains(voidBefore, v) }); err != nil {
			return err
		}
		if round.PoolAfter, err = w.PoolSize(ctx); err != nil {
			return err
		}
		if err := ingest.Learn(ctx, w.env, roundFormat, round); err != nil {
			return err
		}
		outcome, err = w.outcome(ctx, p)
		return err
	})
	return outcome, err
}

// Conclude ends a pass whose later round found nothing to propose, so that the next calibration starts a new one.
func (w *Workspace) Conclude(ctx context.Context, p *Proposal) error {
	if p.Round == 1 {
		return nil
	}
	return ingest.Learn(ctx, w.env, roundFormat, w.newRound(p, ""))
}

func (w *Workspace) newRound(p *Proposal, person string) storedRound {
	return storedRound{Repo: w.root(), ProposalID: p.ID, Pass: p.Pass, Round: p.Round, ApprovedBy: store.Null(person),
		PoolBefore: p.Pool, PoolAfter: p.Pool, AtUs: w.env.Now.UnixMicro()}
}

func (w *Workspace) outcome(ctx context.Context, p *Proposal) (Outcome, error) {
	return store.One[Outcome](ctx, w.env.DB, "SELECT * FROM rule_rounds WHERE repo = ? AND proposal_id = ?", w.root(), p.ID)
}

func (w *Workspace) requireFresh(ctx context.Context, p *Proposal) error {
	if earlier, err := w.outcome(ctx, p); err != nil {
		return err
	} else if earlier.Round > 0 {
		return fmt.Errorf("proposal %s has been applied already; run `calib rules calibrate` for a new one", p.ID)
	}
	if err := w.reload(ctx); err != nil {
		return err
	}
	fingerprint, err := w.fingerprint(ctx, p.Items)
	if err == nil && fingerprint != p.Fingerprint {
		err = fmt.Errorf("a rulebook or the matching files have changed since proposal %s, so nothing was written; run `calib rules calibrate` again", p.ID)
	}
	return err
}

func (w *Workspace) persist(ctx context.Context, p *Proposal, person string, decisions []Decision) (rulesWritten int, err error) {
	before := w.Project.Canonical()
	for _, item := range p.Of(Rejected) {
		w.Project.Reject(rulebook.Rejection{Glob: item.Glob, Lifetime: item.Lifetime, RejectedBy: rulebook.Judge, Why: item.Why, ConsiderInstead: item.ConsiderInstead})
	}
	for _, item := range p.Of(Question) {
		w.Project.Ask(rulebook.Consult{Glob: item.Glob, Question: item.Why, Proposed: item.Proposed})
	}
	var acts []act
	var local, global []rulebook.Rule
	for _, d := range decisions {
		if err := w.vetAnswer(ctx, d); err != nil {
			return 0, err
		}
		if overlap, err := w.overlap(ctx, d, decisions); err != nil {
			return 0, err
		} else if overlap != "" {
			return 0, fmt.Errorf("%s, so nothing was written; give %s a keep rule, or leave it undecided", overlap, d.Item.Glob)
		}
		rule := d.rule()
		acts = append(acts, newAct(rolePerson, person, string(d.Action), rule))
		switch {
		case d.isRefusal():
			w.Project.Reject(rulebook.Rejection{Glob: rule.Glob, Lifetime: rule.Lifetime, RejectedBy: rulebook.Human, Why: rule.Why})
		case d.GlobalApprover != "":
			acts = append(acts, newAct(rolePerson, d.GlobalApprover, "make-global", rule))
			w.Project.Settle(rule.Glob)
			w.Global.SetRule(rule)
			global = append(global, rule)
		default:
			w.Project.SetRule(rule)
			local = append(local, rule)
		}
	}
	// Neither file is written unless both can be.
	if err := cmp.Or(w.env.MayWrite(ctx, w.Project.Path, rulebookRole), w.vet(ctx, w.Project, local), w.record(ctx, p.ID, acts)); err != nil {
		return 0, err
	}
	if len(global) > 0 {
		_, err = w.write(ctx, w.Global, global)
	}
	if err == nil && w.Project.Canonical() != before {
		_, err = w.write(ctx, w.Project, local)
	}
	return len(local) + len(global), err
}

// rule is what the decision writes, or turns down.
func (d Decision) rule() rulebook.Rule {
	rule := rulebook.Rule{Glob: d.Item.Glob, Lifetime: d.Item.Lifetime, Why: d.Why}
	switch d.Action {
	case Accept:
		return d.Item.Rule
	case KeepFiles:
		rule.Lifetime = rulebook.Keep
	case Answer:
		if proposed := d.Item.Proposed; proposed != nil {
			if rule.Tier, rule.MaxAgeDays, rule.Extract = proposed.Tier, proposed.MaxAgeDays, proposed.Extract; proposed.Lifetime == d.Lifetime {
				rule.Why = proposed.Why
			}
		}
		rule.Lifetime = d.Lifetime
	}
	return tidy(rule)
}

// vetAnswer holds a rule that comes of a consult to the tests that a nomination has passed.
func (w *Workspace) vetAnswer(ctx context.Context, d Decision) error {
	rule := d.rule()
	if d.Action != Answer {
		return nil
	} else if rule.Deletes() && !isClass(rule.Glob) {
		return fmt.Errorf("%s can only ever match one file, and a deletion rule must name a class; delete the file yourself", rule.Glob)
	}
	return w.vet(ctx, w.Project, []rulebook.Rule{rule})
}

// overlap says if another decision would delete files for which this one turns deletion down. A rejection alone protects nothing.
func (w *Workspace) overlap(ctx context.Context, d Decision, all []Decision) (string, error) {
	if !d.isRefusal() || d.isOverlapMeant || d.Item.Lifetime == rulebook.Keep {
		return "", nil
	}
	spared, err := w.matches(ctx, d.Item.Glob)
	if err != nil {
		return "", err
	}
	for _, other := range all {
		if rule := other.rule(); !other.isRefusal() && rule.Deletes() {
			if at := slices.IndexFunc(spared, rule.Glob.Matches); at >= 0 {
				return fmt.Sprintf("%s was turned down, but the rule %s would still delete %s", d.Item.Glob, rule.Glob, spared[at]), nil
			}
		}
	}
	return "", nil
}

func (d Decision) isRefusal() bool { return d.Action == Decline || d.Action == NoRule }
