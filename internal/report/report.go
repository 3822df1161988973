// Package report lays out all that calib has scored as one HTML page, which needs no script and no network.
package report

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/calib/calib/internal/passes"
	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Page is what the report shows. A part with no data is empty, and is left out.
type Page struct {
	AsOf time.Time
	// Selection describes the filters, if any were given.
	Selection string
	Sources   []Source
	Passes    passes.Report
	Changes   []Changes
	Falsified []Falsified
	LeftOut   []LeftOut
	// Advice says why the page is empty, or what keeps it from meaning much.
	Advice []string
}

// Source is the forecasts of one kind.
type Source struct {
	Name                            string
	Overall                         Score
	Forecasters, Categories, Months []Score
	Curve                           []scoring.Bucket
	Takes                           []TakeScore
}

// Score is a row of the scorecard.
type Score struct {
	Source, Name, Status       string
	N, Presumed, Unwatched     int64
	Brier, BrierLow, BrierHigh float64
	MeanProbability, HitRate   float64
}

// TakeScore is a row of take_scorecard.
type TakeScore struct {
	Name                                 string
	Correct, Incorrect, Partial, Pending int64
	Accuracy, Brier                      *float64
}

// Changes is a row of change_failure_rates.
type Changes struct {
	Repo                                         string
	Changes, Reverted, Failed                    int64
	FailureRate, FailureRateLow, FailureRateHigh float64
	MedianDaysToFix                              *float64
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
	LeftOut        int64
}

// Read gathers the page from the database as the last scoring left it.
func Read(ctx context.Context, db *store.DB, filters store.Settings) (page Page, err error) {
	err = scoring.Quickly(ctx, db, func() error {
		return scoring.View{By: "source", Filters: filters}.Apply(ctx, db, func() error {
			return cmp.Or(page.readSources(ctx, db), page.readSideNotes(ctx, db, filters))
		})
	})
	return page, err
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
	curves, err := store.Select[scoring.Bucket](ctx, db, queries.SQL("curve"))
	for _, name := range scoring.Sources {
		of := func(by string) []Score {
			return slices.DeleteFunc(slices.Clone(scores[by]), func(s Score) bool { return s.Source != name })
		}
		if len(of("source")) == 0 || err != nil {
			continue
		}
		source := Source{Name: name, Overall: of("source")[0], Forecasters: worstFirst(of("forecaster")), Months: of("month"),
			Curve: slices.DeleteFunc(slices.Clone(curves), func(b scoring.Bucket) bool { return b.Source != name })}
		if name == "takes" {
			source.Takes, err = store.Select[TakeScore](ctx, db, queries.SQL("take_scorecard"))
		} else if len(of("category")) > 1 {
			source.Categories = worstFirst(of("category"))
		}
		p.Sources = append(p.Sources, source)
	}
	return err
}

// worstFirst puts what needs attention on top, and what is too small to judge at the end.
func worstFirst(scores []Score) []Score {
	rank := func(s Score) float64 {
		if s.Status == scoring.TooFew {
			return -1
		}
		return s.Brier
	}
	slices.SortStableFunc(scores, func(a, b Score) int { return cmp.Compare(rank(b), rank(a)) })
	return scores
}

const mostFalsified = 10

func (p *Page) readSideNotes(ctx context.Context, db *store.DB, filters store.Settings) (err error) {
	if p.LeftOut, err = store.Select[LeftOut](ctx, db, queries.SQL("exclusion_counts")); err != nil {
		return err
	}
	if p.Falsified, err = store.Select[Falsified](ctx, db, queries.SQL("falsifications_latest"), sql.Named("most", mostFalsified)); err != nil {
		return err
	}
	card, err := scoring.ReadCard(ctx, db, scoring.View{By: "forecaster", Filters: filters})
	p.Advice = slices.Concat(card.Gaps, card.Unwatched)
	// Passes and changes are no forecasts, so the filters cannot select among them.
	if err != nil || len(filters) > 0 {
		return err
	}
	if p.Passes, err = passes.ReadReport(ctx, db); err != nil {
		return err
	}
	untraced, err := store.Select[string](ctx, db, queries.SQL("repos_untraced"))
	if err != nil {
		return err
	}
	err = db.With(ctx, store.Settings{"group_changes_by": "all"}, func() (err error) {
		p.Changes, err = store.Select[Changes](ctx, db, queries.SQL("change_failure_rates"))
		return err
	})
	if len(p.Changes) > 0 && len(p.Sources)+len(p.LeftOut) == 0 {
		p.Advice = nil // a page about git alone need not say that it has no verdicts
	}
	if len(untraced) > 0 && len(p.Changes) > 0 {
		p.Advice = append(p.Advice, "Some fixes have not been traced to the lines that they change, so failure rates of changes are too low. Run `calib ingest --blame`.")
	}
	return err
}
