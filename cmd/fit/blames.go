package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/calib/calib/internal/store"
)

// factor is one of the two questions whose probabilities multiply to that of a blame.
type factor struct {
	scoresView
	// answer says what a label tells of the question, if anything.
	answer func(word string) (isTrue, isTold bool)
	// byPair has the features of the blames that are weighed.
	byPair map[pair][]float64
}

func newFactors() []*factor {
	const keys = "fix_id, culprit_id"
	return []*factor{{
		scoresView: scoresView{subject: "fault", keys: keys, purpose: "The logarithm of the odds that the repair mends a fault of the mainline. One row per blame that is weighed."},
		answer:     func(word string) (bool, bool) { return word == fault || word == bystander, true },
	}, {
		scoresView: scoresView{subject: "origin", keys: keys, purpose: "The logarithm of the odds that the change brought that fault in. One row per blame that is weighed."},
		answer:     func(word string) (bool, bool) { return word == fault, word == fault || word == bystander },
	}}
}

// blamesMade has the blames that no rule has cleared, each with the hashes of its change and its repair.
const blamesMade = `
	blames JOIN commit_rows AS change ON change.id = change_id JOIN commit_rows AS fix ON fix.id = blames.fix_id AND status <> 'cleared'`

func (f *factor) load(ctx context.Context, db *store.DB) error {
	grid, err := db.Collect(ctx, "SELECT change.hash, fix.hash, features.* FROM "+blamesMade+" JOIN "+f.subject+"_features AS features USING (fix_id, culprit_id)")
	if err != nil {
		return err
	}
	var rows []featureRow
	f.features, rows = splitAfter("culprit_id", grid)
	f.byPair = map[pair][]float64{}
	for _, row := range rows {
		f.byPair[pair{row.keys.Text(0), row.keys.Text(1)}] = row.features
	}
	return nil
}

func (f *factor) fitWithout(repo string, all labels) {
	var answers []choice
	for _, l := range all {
		if isTrue, isTold := f.answer(l.word); isTold && l.repo != repo && f.byPair[l.pair] != nil {
			answers = append(answers, choice{{f.byPair[l.pair], isTrue}})
		}
	}
	f.weights = logit{ridge: 1}.fit(answers, len(f.features))
}

// probability is 1 for a blame that is not weighed, as when a trailer names the culprit.
func (f *factor) probability(p pair) float64 {
	if f.byPair[p] == nil {
		return 1
	}
	return choice{{features: f.byPair[p]}}.probabilities(f.weights)[0]
}

func (all labels) fitBlames(ctx context.Context, db *store.DB, out io.Writer) (views []scoresView, err error) {
	if all, err = all.within(ctx, db, out); err != nil {
		return nil, err
	}
	factors := newFactors()
	for _, f := range factors {
		if err := f.load(ctx, db); err != nil {
			return nil, err
		}
	}
	made, err := loadMadeBlames(ctx, db)
	if err != nil {
		return nil, err
	}
	if err := all.measureLeavingOut(made, factors, out); err != nil {
		return nil, err
	}
	for _, f := range factors {
		f.fitWithout("", all)
		views = append(views, f.scoresView)
	}
	return views, nil
}

// within keeps the labels whose repair is in the database.
func (all labels) within(ctx context.Context, db *store.DB, out io.Writer) (kept labels, err error) {
	for _, l := range all {
		if isThere, err := store.One[bool](ctx, db, "SELECT EXISTS (SELECT 1 FROM commit_rows WHERE hash = ?)", l.repair); err != nil {
			return nil, err
		} else if isThere {
			kept = append(kept, l)
		}
	}
	if len(kept) == 0 {
		return nil, errors.New("no label is about these repositories; clone those that its column `repo` names")
	} else if len(kept) < len(all) {
		fmt.Fprintf(out, "Left out: %d of %d labels, whose repairs are in none of these repositories.\n\n", len(all)-len(kept), len(all))
	}
	return kept, nil
}
