package rules

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/rules/rulebook"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Calibration says who fills each role of a round. A model that is nil leaves its role to the heuristics.
type Calibration struct {
	Nominator, Judge *model.Model
	Inventory        []InventoryRow
}

// Propose runs one round as far as the report, and stores the proposal. It touches no rulebook.
func (w *Workspace) Propose(ctx context.Context, c Calibration) (*Proposal, error) {
	next, err := store.One[struct{ Pass, Round int }](ctx, w.env.DB, queries.SQL("round_next"), sql.Named("repo", w.root()))
	if err != nil {
		return nil, err
	}
	p := &Proposal{Pass: next.Pass, Round: next.Round, Nominator: nameOf(c.Nominator), Judge: nameOf(c.Judge), CommittedPackages: w.committedPackages()}
	if p.Pass == 1 && len(c.Inventory) > 0 {
		c.Inventory, p.IsInventoryWithheld = nil, true
	}
	if p.Pool, err = w.PoolSize(ctx); err != nil {
		return nil, err
	}
	if err := w.loadRejections(ctx); err != nil {
		return nil, err
	}
	clusters, err := w.clusters(ctx, c.Nominator == nil)
	if err != nil {
		return nil, err
	}
	p.Waiting = max(0, len(clusters)-mostClusters)
	nominations, err := w.nominate(ctx, c.Nominator, first(clusters, mostClusters))
	if err != nil {
		return nil, err
	}
	acts, err := w.admit(ctx, p, nominations)
	if err != nil {
		return nil, err
	}
	verdicts, err := w.judge(ctx, c, p)
	if err != nil {
		return nil, err
	}
	if err := w.addOpenConsults(ctx, p); err != nil {
		return nil, err
	}
	if err := w.noteKeeps(ctx, p); err != nil {
		return nil, err
	}
	p.number()
	return p, w.save(ctx, p, append(acts, verdicts...))
}

const heuristics = "heuristics"

func nameOf(m *model.Model) string {
	if m == nil {
		return heuristics
	}
	return m.Name
}

// admit puts nominations through the tests of quality and the intake filter, and onto the proposal.
func (w *Workspace) admit(ctx context.Context, p *Proposal, nominations []Item) (acts []act, err error) {
	for _, item := range nominations {
		acts = append(acts, newAct(roleNominator, p.Nominator, "nominate", item.Rule))
		if err := w.screen(ctx, &item); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(p.Items, func(other Item) bool { return other.Glob == item.Glob && other.Kind == item.Kind }) {
			p.Items = append(p.Items, item)
		}
	}
	return acts, nil
}

// addOpenConsults lists the questions of earlier rounds again. One that the judge repeated keeps its first wording.
func (w *Workspace) addOpenConsults(ctx context.Context, p *Proposal) error {
	for _, consult := range w.Project.Consults {
		item := Item{Kind: Question, Rule: rulebook.Rule{Glob: consult.Glob, Why: consult.Question}, Proposed: consult.Proposed}
		if i := slices.IndexFunc(p.Items, func(item Item) bool { return item.Kind == Question && item.Glob == consult.Glob }); i >= 0 {
			item.Proposed = cmp.Or(p.Items[i].Proposed, item.Proposed)
			p.Items = slices.Delete(p.Items, i, i+1)
		}
		if err := w.survey(ctx, &item); err != nil {
			return err
		}
		p.Items = append(p.Items, item)
	}
	return nil
}
