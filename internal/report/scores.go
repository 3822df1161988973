package report

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Source is the forecasts of one kind.
type Source struct {
	Name                            string
	Overall                         Score
	Forecasters, Categories, Months []Score
	// Curves are by forecaster.
	Curves map[string][]scoring.Bucket
	Takes  []TakeScore
}

// Score is a row of the scorecard.
type Score = scoring.Group

// TakeScore is a row of take_scorecard.
type TakeScore struct {
	Name                                 string
	Correct, Incorrect, Partial, Pending int
	Accuracy, Brier                      *float64
}

// Falsified is a row of falsifications_latest.
type Falsified struct {
	Skill, Verdict, MadeOn, Via string
	Repo, CommitHash, Evidence  *string
	Probability                 *float64
}

// LeftOut is a row of exclusion_counts.
type LeftOut struct {
	Source, Reason string
	LeftOut        int
}

func (p *Page) readSources(ctx context.Context, db *store.DB) error {
	scores := map[string][]Score{}
	for _, by := range []string{"source", "forecaster", "category", "month"} {
		err := scoring.View{By: by}.Apply(ctx, db, func() (err error) {
			scores[by], err = store.Select[Score](ctx, db, queries.SQL("scorecard"))
			return err
		})
		if err != nil {
			return err
		}
	}
	curves, err := readCurves(ctx, db)
	for _, name := range scoring.Sources {
		of := func(by string) []Score {
			return slices.DeleteFunc(slices.Clone(scores[by]), func(s Score) bool { return s.Source != name })
		}
		if len(of("source")) == 0 || err != nil {
			continue
		}
		source := Source{Name: name, Overall: of("source")[0], Forecasters: worstFirst(of("forecaster")), Months: of("month"), Curves: curves[name]}
		if name == "takes" {
			source.Takes, err = store.Select[TakeScore](ctx, db, queries.SQL("take_scorecard"))
		} else if len(of("category")) > 1 {
			source.Categories = worstFirst(of("category"))
		}
		p.Sources = append(p.Sources, source)
	}
	return err
}

func readCurves(ctx context.Context, db *store.DB) (bySource map[string]map[string][]scoring.Bucket, err error) {
	bySource = map[string]map[string][]scoring.Bucket{}
	for _, source := range scoring.Sources {
		bySource[source] = map[string][]scoring.Bucket{}
	}
	return bySource, scoring.View{By: "forecaster"}.Apply(ctx, db, func() error {
		return store.Each(ctx, db, func(b scoring.Bucket) error {
			bySource[b.Source][b.Name] = append(bySource[b.Source][b.Name], b)
			return nil
		}, queries.SQL("curve"))
	})
}

// worstFirst puts what needs attention on top, and what cannot be judged at the end.
func worstFirst(scores []Score) []Score {
	rank := func(s Score) float64 {
		if !s.IsJudged() {
			return -1
		}
		return s.Brier
	}
	slices.SortStableFunc(scores, func(a, b Score) int { return cmp.Compare(rank(b), rank(a)) })
	return scores
}

const mostFalsified = 5

func (p *Page) readSideNotes(ctx context.Context, db *store.DB, filters store.Settings) (err error) {
	if p.LeftOut, err = store.Select[LeftOut](ctx, db, queries.SQL("exclusion_counts")); err != nil {
		return err
	}
	if p.Falsified, err = store.Select[Falsified](ctx, db, queries.SQL("falsifications_latest"), sql.Named("most", mostFalsified)); err != nil {
		return err
	}
	// A page about git alone need not say that it has no verdicts.
	if len(p.Sources)+len(p.LeftOut) == 0 && len(p.Coverage)+len(p.Reviews.Reviewers) > 0 {
		return nil
	}
	card, err := scoring.ReadCard(ctx, db, scoring.View{By: "forecaster", Filters: filters})
	p.Advice = slices.Concat(p.Advice, card.Gaps, card.Unwatched)
	return err
}

// Outcome says what a forecast of this source is scored on.
func (s Source) Outcome() string { return scoring.OutcomeOf(s.Name) }

// Role is what its forecasters are called.
func (s Source) Role() string {
	if s.Name == "verdicts" {
		return "Gate"
	}
	return "Forecaster"
}

// Miscalibrated counts the forecasters that did worse than a coin.
func (s Source) Miscalibrated() (n int) {
	for _, score := range s.Forecasters {
		if score.Status == scoring.Miscalibrated {
			n++
		}
	}
	return n
}
