package rules

import (
	"cmp"
	"context"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/rules/rulebook"
)

// The judge's answers.
const (
	confirm = "confirm"
	reject  = "reject"
	amend   = "amend"
	consult = "consult"
)

// verdict is the judge's answer on one nomination. For a consult, Why is the question.
type verdict struct {
	answer string
	rulebook.Rule
	considerInstead string
}

var noVerdict = verdict{answer: consult, Rule: rulebook.Rule{Why: "The judge gave no valid verdict on these files. How long do they live?"}}

// judge has every open nomination judged, and returns the verdicts as acts.
func (w *Workspace) judge(ctx context.Context, c Calibration, p *Proposal) (acts []act, err error) {
	var open []*Item
	for i := range p.Items {
		if p.Items[i].isOpen() {
			open = append(open, &p.Items[i])
		}
	}
	if len(open) == 0 {
		return nil, nil
	}
	dossiers, err := w.investigate(ctx, open, c.Judge != nil)
	if err != nil {
		return nil, err
	}
	instructions, err := w.readInstructions(ctx)
	if err != nil {
		return nil, err
	}
	var verdicts []verdict
	if c.Judge == nil {
		for i, item := range open {
			verdicts = append(verdicts, w.guessVerdict(ctx, item, dossiers[i]))
		}
	} else if verdicts, err = w.askJudge(ctx, c, dossiers); err != nil {
		return nil, err
	}
	for i, item := range open {
		if err := w.follow(ctx, item, verdicts[i]); err != nil {
			return nil, err
		}
		// The record holds the judge's own verdict, whatever calib then makes of it.
		acts = append(acts, newAct(roleJudge, p.Judge, verdicts[i].answer, item.Rule))
	}
	if err := w.doubtWidened(ctx, open, dossiers); err != nil {
		return nil, err
	}
	for i, item := range open {
		instructions.heed(item)
		if at := slices.IndexFunc(open[:i], func(other *Item) bool { return other.Glob == item.Glob && other.Kind == item.Kind }); at >= 0 {
			open[at].absorb(*item)
			item.close(Flagged, "the judge amended it to a glob that this round already has")
		}
	}
	return acts, ctx.Err()
}

func (w *Workspace) askJudge(ctx context.Context, c Calibration, dossiers []dossier) ([]verdict, error) {
	inventory, _, err := w.withoutVoid(ctx, c.Inventory)
	if err != nil {
		return nil, err
	}
	brief := briefing{c.Judge, w.Project.Consults, inventory}
	batches := brief.batches(dossiers)
	questions, verdicts, isAnyCut := make([]model.Question[[]*verdict], len(batches)), make([][]verdict, len(batches)), false
	for i, batch := range batches {
		prompt, isWhole := brief.prompt(batch)
		isAnyCut = isAnyCut || !isWhole
		questions[i] = model.Question[[]*verdict]{
			Prompt: prompt,
			Parse: func(answer jsonl.Value) ([]*verdict, error) {
				return model.Numbered(answer, "verdicts", len(batch), readVerdict)
			},
			Merge: model.MergeNumbered[verdict],
			Keep: func(answered []*verdict) error {
				for _, v := range answered {
					verdicts[i] = append(verdicts[i], *cmp.Or(v, &noVerdict))
				}
				return nil
			},
		}
	}
	if isAnyCut {
		w.env.Console.Notef("The judge has room for only some of the open consults and the inventory; if it holds more, raise --model-context.")
	}
	c.Judge.Dir = w.root()
	err = model.Ask(ctx, w.env, c.Judge, questions)
	return slices.Concat(verdicts...), err
}

func readVerdict(r *jsonl.Record) verdict {
	r.Require("verdict")
	v := verdict{ingest.Value(r.OneOf("verdict", []string{confirm, reject, amend, consult})), readRule(r), ingest.Value(r.Text("consider_instead"))}
	if v.answer == consult {
		r.Require("question")
		v.Why = ingest.Value(r.Text("question"))
	} else {
		r.Require("why")
	}
	return v
}
