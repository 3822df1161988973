package report

import (
	"cmp"
	"context"
	"slices"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/reviews"
	"github.com/calib/calib/internal/store"
)

// Failures is how often a group of settled changes failed, beside what their classes predict.
type Failures struct {
	Name            string
	Settled, Failed int
	Rate, Low, High float64
	Expected        *float64
	render.Comparison
}

// Repo is a repository's settled changes, as a whole and in groups.
type Repo struct {
	Name                          string
	All, Agents, Months, Quarters []Failures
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
	if err == nil && (isAboutChanges || len(p.Reviews.Reviewers) > 0) {
		p.reviewNotes, err = reviews.Notes(ctx, db, p.Reviews)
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
	p.Advice = append(p.Advice, p.Coverage.Gaps()...)
	return err
}

// readRepos leaves out each repository and group that has no settled change.
func (p *Page) readRepos(ctx context.Context, db *store.DB) error {
	byRepo := map[string]map[string][]Failures{}
	var names []string
	for _, by := range []string{"all", "agent", "month", "quarter"} {
		rates, err := history.Grouping{By: []string{by}}.Read(ctx, db)
		if err != nil {
			return err
		}
		for _, r := range slices.DeleteFunc(rates.Groups, func(r history.Rate) bool { return r.Settled == 0 }) {
			group := Failures{r.Name, r.Settled, r.FailedWithin, *r.RateWithin, *r.RateWithinLow, *r.RateWithinHigh, r.ExpectedRate, r.Comparison}
			if r.Repo == history.AllRepos {
				p.Total = &group
				continue
			} else if byRepo[r.Repo] == nil {
				byRepo[r.Repo], names = map[string][]Failures{}, append(names, r.Repo)
			}
			byRepo[r.Repo][by] = append(byRepo[r.Repo][by], group)
		}
	}
	for _, name := range names {
		groups := byRepo[name]
		repo := Repo{Name: name, All: groups["all"], Months: groups["month"], Quarters: groups["quarter"]}
		if slices.ContainsFunc(groups["agent"], isAgent) {
			repo.Agents = groups["agent"]
		}
		p.Repos = append(p.Repos, repo)
	}
	slices.SortStableFunc(p.Repos, func(a, b Repo) int { return b.All[0].Settled - a.All[0].Settled })
	return nil
}

func isAgent(group Failures) bool { return group.Name != "(none)" && group.Name != "(bots)" }
