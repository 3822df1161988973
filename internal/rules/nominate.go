package rules

import (
	"context"
	_ "embed"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/rules/rulebook"
)

//go:embed prompts/nominate.txt
var nominatePrompt string

// clustersPerCall keeps the answer short, however large the context.
const clustersPerCall = 25

// nominate gives each cluster one glob and one lifetime.
func (w *Workspace) nominate(ctx context.Context, m *model.Model) ([]Item, error) {
	clusters, err := w.clusters(ctx)
	if err != nil {
		return nil, err
	}
	if m == nil {
		return guessNominations(clusters), nil
	}
	items := make([]Item, len(clusters))
	for i, c := range clusters {
		alone := func(sampled int) []Item {
			item := Item{Kind: Proposed, cluster: c}
			item.cluster.sample = first(c.sample, sampled)
			return []Item{item}
		}
		items[i] = alone(m.Fit(len(c.sample), func(n int) string { return nominationPrompt(alone(n)) }))[0]
	}
	var batches [][]Item
	for chunk := range slices.Chunk(items, clustersPerCall) {
		batches = append(batches, model.Split(m, chunk, nominationPrompt)...)
	}
	var questions []model.Question[[]*rulebook.Rule]
	for _, batch := range batches {
		questions = append(questions, model.Question[[]*rulebook.Rule]{
			Prompt: nominationPrompt(batch),
			Parse: func(answer jsonl.Value) ([]*rulebook.Rule, error) {
				return model.Numbered(answer, "nominations", len(batch), func(r *jsonl.Record) rulebook.Rule {
					r.Require("glob", "lifetime")
					return readRule(r)
				})
			},
			Merge: model.MergeNumbered[rulebook.Rule],
			Keep: func(rules []*rulebook.Rule) error {
				for i, rule := range rules {
					if rule != nil {
						batch[i].Glob, batch[i].Lifetime = rule.Glob, rule.Lifetime
					}
				}
				return nil
			},
		})
	}
	err = model.Ask(ctx, w.env, m, questions)
	return slices.DeleteFunc(items, func(item Item) bool { return item.Lifetime == "" }), err
}

type promptCluster struct {
	ID     int           `json:"id"`
	Shape  rulebook.Glob `json:"shape"`
	Files  int           `json:"files"`
	Sample []string      `json:"sample"`
}

func nominationPrompt(items []Item) string {
	var list []promptCluster
	for i, item := range items {
		list = append(list, promptCluster{i + 1, item.cluster.Shape, item.cluster.Files, item.cluster.sample})
	}
	return nominatePrompt + model.Data("Clusters", list)
}

// readRule reads whichever fields of a rule a model gave.
func readRule(r *jsonl.Record) rulebook.Rule {
	rule := rulebook.Rule{
		Glob:       rulebook.Glob(strings.TrimSpace(ingest.Value(r.Text("glob")))),
		Lifetime:   rulebook.Lifetime(ingest.Value(r.OneOf("lifetime", rulebook.Lifetimes))),
		Tier:       rulebook.Tier(ingest.Value(r.OneOf("tier", []string{string(rulebook.Auto), string(rulebook.Confirm)}))),
		MaxAgeDays: r.Integer("max_age_days"),
		Extract:    r.Bool("extract"),
		Why:        ingest.Value(r.Text("why")),
	}
	if age := ingest.Value(rule.MaxAgeDays); age < 0 || age > rulebook.LongestAgeDays {
		r.Failf("max_age_days is %d; it must be from 0 to %d", age, rulebook.LongestAgeDays)
	}
	return rule
}
