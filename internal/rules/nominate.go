package rules

import (
	"context"
	_ "embed"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/rules/rulebook"
	"github.com/calib/calib/internal/store"
)

//go:embed prompts/nominate.txt
var nominatePrompt string

// clustersPerCall keeps the answer short, however large the context.
const clustersPerCall = 25

// nominate gives each cluster one glob and one lifetime.
func (w *Workspace) nominate(ctx context.Context, m *model.Model, clusters []cluster) ([]Item, error) {
	if m == nil {
		return guessNominations(clusters), nil
	}
	items := make([]Item, len(clusters))
	for i, c := range clusters {
		if err := w.measureShape(ctx, &c); err != nil {
			return nil, err
		}
		alone := func(sampled int) []Item {
			item := Item{Kind: Proposed, cluster: c}
			item.cluster.sample, item.cluster.outsiders = first(c.sample, sampled), first(c.outsiders, sampled)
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
	err := model.Ask(ctx, w.env, m, questions)
	return slices.DeleteFunc(items, func(item Item) bool { return item.Lifetime == "" }), err
}

// measureShape finds what a cluster's shape matches beyond the cluster, since models tend to nominate the shape as it is.
func (w *Workspace) measureShape(ctx context.Context, c *cluster) (err error) {
	const mostOutsiders = 3
	if c.reach, err = w.reach(ctx, c.Shape, c.Shape); err != nil {
		return err
	}
	outsiders, err := store.Select[string](ctx, w.env.DB,
		"SELECT path FROM glob_matches WHERE glob = ?1 EXCEPT SELECT path FROM cluster_files WHERE cluster = ?1", c.Shape)
	c.outsiders = spread(outsiders, mostOutsiders)
	return err
}

type promptCluster struct {
	ID        int           `json:"id"`
	Shape     pathglob.Glob `json:"shape"`
	Files     int           `json:"files"`
	InCluster int           `json:"in_cluster"`
	Sample    []string      `json:"sample"`
	Outsiders []string      `json:"also_matches,omitempty"`
}

func nominationPrompt(items []Item) string {
	var list []promptCluster
	for i, item := range items {
		c := item.cluster
		list = append(list, promptCluster{i + 1, c.Shape, c.reach.Matches, c.Files, c.sample, c.outsiders})
	}
	return nominatePrompt + model.Data("Clusters", list)
}

// readRule reads whichever fields of a rule a model gave.
func readRule(r *jsonl.Record) rulebook.Rule {
	rule := rulebook.Rule{
		Glob:       pathglob.Glob(strings.TrimSpace(ingest.Value(r.Text("glob")))),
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
