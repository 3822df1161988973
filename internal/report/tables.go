package report

import (
	"slices"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/reviews"
)

// table shows its first rows, folds more away, and only counts the rest, so that the page stays small.
type table[T any] struct {
	Heading, Outcome string
	Rows             []T
	Rest             *table[T]
	Omitted          int
}

const unfoldedRows, mostRows = 12, 200

func (t table[T]) fold() table[T] {
	if len(t.Rows) > unfoldedRows {
		t.Rest = &table[T]{Heading: t.Heading, Outcome: t.Outcome, Rows: firstOf(t.Rows, mostRows)[unfoldedRows:], Omitted: max(0, len(t.Rows)-mostRows)}
		t.Rows = t.Rows[:unfoldedRows]
	}
	return t
}

func firstOf[T any](all []T, most int) []T { return all[:min(most, len(all))] }

type scoreRow struct {
	Score
	Bar bar
}

// Table lays scores out on one scale.
func (s Source) Table(heading string, scores []Score) table[scoreRow] {
	t := table[scoreRow]{Heading: heading, Outcome: s.Outcome()}
	ceiling := ceilingOver(scores, func(s Score) float64 { return s.BrierHigh }, brierCeilings)
	for _, score := range scores {
		t.Rows = append(t.Rows, scoreRow{score, newBar(score.Brier, score.BrierLow, score.BrierHigh, new(coinToss), ceiling, render.Round)})
	}
	return t.fold()
}

type rateRow struct {
	Failures
	Bar bar
}

// rateTable lays failure rates out on one scale.
func rateTable(heading string, groups []Failures) table[rateRow] {
	t := table[rateRow]{Heading: heading}
	ceiling := ceilingOver(groups, func(g Failures) float64 { return highest(g.High, g.Expected) }, rateCeilings)
	for _, g := range groups {
		t.Rows = append(t.Rows, rateRow{g, newBar(g.Rate, g.Low, g.High, g.Expected, ceiling, percent)})
	}
	return t
}

// The page has room for this many reviewers level by level, and this many repositories in detail.
const mostGraders, mostRepos = 8, 20

// grader is a reviewer with several levels.
type grader struct {
	reviews.Reviewer
	Table table[rateRow]
}

// Graders lists the busiest reviewers that have several levels.
func (p Page) Graders() (graders []grader) {
	for _, r := range p.Reviews.Reviewers {
		if len(r.Levels()) < 2 || len(graders) == mostGraders {
			continue
		}
		var levels []Failures
		for _, l := range r.Levels() {
			levels = append(levels, Failures{l.Level, l.Reviews, l.Failed, l.FailureRate, l.FailureRateLow, l.FailureRateHigh, l.ExpectedRate, render.Comparison{}})
		}
		graders = append(graders, grader{r, rateTable("Level", levels).fold()})
	}
	return graders
}

// OtherReviewers gives one row to each reviewer that has a settled review and is not among Graders.
func (p Page) OtherReviewers() table[rateRow] {
	var groups []Failures
	graders := p.Graders()
	for _, r := range p.Reviews.Reviewers {
		if r.Reviews > 0 && !slices.ContainsFunc(graders, func(g grader) bool { return g.Reviewer.Reviewer == r.Reviewer }) {
			groups = append(groups, Failures{r.Reviewer, r.Reviews, r.Failed, *r.FailureRate, *r.FailureRateLow, *r.FailureRateHigh, r.ExpectedRate, r.Comparison})
		}
	}
	return rateTable("Reviewer", groups).fold()
}

// RepoTable compares the repositories, under their total.
func (p Page) RepoTable() table[rateRow] {
	groups := []Failures{*p.Total}
	groups[0].Name = "All together"
	for _, repo := range p.Repos {
		for _, all := range repo.All {
			all.Name = repo.Name
			groups = append(groups, all)
		}
	}
	return rateTable("Repository", groups).fold()
}

// LargestRepos are those that are shown in detail.
func (p Page) LargestRepos() []Repo { return firstOf(p.Repos, mostRepos) }

// AgentTable compares the coding agents.
func (r Repo) AgentTable() table[rateRow] { return rateTable("Agent", r.Agents).fold() }

// LatestQuarters lists them newest first.
func (r Repo) LatestQuarters() []Failures {
	const twoYears = 8
	quarters := slices.Clone(r.Quarters)
	slices.Reverse(quarters)
	return firstOf(quarters, twoYears)
}
