package report

import (
	"cmp"
	"context"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/check"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/reviews"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Failures is how often a group of settled changes failed, beside what their classes predict.
type Failures struct {
	Name            string
	Settled, Failed int
	Rate, Low, High float64
	Expected        *float64
	render.Comparison
}

func (p *Page) readHistory(ctx context.Context, db *store.DB, filters store.Settings) error {
	hasRepos, err := store.One[bool](ctx, db, "SELECT EXISTS (SELECT 1 FROM repos)")
	// A change belongs to no source of forecasts.
	if err != nil || !hasRepos || filters["only_sources"] != nil {
		return err
	}
	summary, err := catalog.SummariseReviews(ctx, db, filters)
	p.Reviews, p.walkbackSupport = summary.Report, summary.WalkbackSupport
	isAboutChanges := filters["only_forecasters"] == nil
	if err == nil && len(p.Reviews.Reviewers) > 0 {
		p.reviewNotes, err = reviews.Notes(ctx, db, p.Reviews)
	} else if isAboutChanges {
		p.reviewNotes = []string{"No review of these changes could be read, so the page says nothing of reviewers."}
	}
	if err != nil || !isAboutChanges {
		return err
	}
	return cmp.Or(p.readCoverage(ctx, db), p.readRepos(ctx, db), p.readFailed(ctx, db))
}

func (p *Page) readCoverage(ctx context.Context, db *store.DB) (err error) {
	if p.Coverage, err = history.ReadCoverage(ctx, db); len(p.Coverage) == 0 {
		p.Advice, p.reviewNotes = append(p.Advice, "No ingested repository has that name; `calib status` lists them."), nil
	}
	return err
}

// mostRepos is how many repositories the page has room for in detail.
const mostRepos = 20

func (p *Page) readRepos(ctx context.Context, db *store.DB) error {
	trends, err := store.Select[Trend](ctx, db, queries.SQL("change_trends"))
	for i := 0; i < len(trends) && err == nil; i++ {
		repo := Repo{Trend: trends[i]}
		for _, coverage := range p.Coverage {
			repo.IsBlind = repo.IsBlind || coverage.RepoID == repo.RepoID && coverage.IsBlind
		}
		if i < mostRepos {
			err = db.With(ctx, store.Settings{"only_repo_id": repo.RepoID}, func() error { return repo.readDetails(ctx, db) })
		}
		p.Repos = append(p.Repos, repo)
	}
	if err != nil || len(p.Repos) < 2 {
		return err
	}
	all, err := readGroups(ctx, db, history.Grouping{By: []string{"all"}})
	if err != nil {
		return err
	}
	p.Total = &all[len(all)-1]
	if !p.HasFewRepos() {
		_, p.Backtest, err = check.Replay(ctx, db)
	}
	return err
}

// readGroups leaves out each group that has no settled change.
func readGroups(ctx context.Context, db *store.DB, grouping history.Grouping) (groups []Failures, err error) {
	rates, err := grouping.Read(ctx, db)
	for _, r := range rates.Groups {
		if r.Settled > 0 {
			groups = append(groups, Failures{r.Name, r.Settled, r.FailedWithin, *r.RateWithin, *r.RateWithinLow, *r.RateWithinHigh, r.ExpectedRate, r.Comparison})
		}
	}
	return groups, err
}
