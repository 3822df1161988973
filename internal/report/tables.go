package report

import (
	"cmp"
	"slices"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/reviews"
)

// table shows its first rows, folds more away, and only counts the rest, so that the page stays small.
type table[T any] struct {
	// Heading heads the names. Mark and Outcome, unless empty, head what the grey mark stands for and the last column.
	Heading, Outcome, Mark string
	Rows                   []T
	Rest                   *table[T]
	Omitted                int
}

const unfoldedRows, mostRows = 12, 200

func (t table[T]) foldAfter(unfolded int) table[T] {
	t.Rows, t.Omitted = firstOf(t.Rows, mostRows), max(0, len(t.Rows)-mostRows)
	if len(t.Rows) > unfolded {
		rest := t
		rest.Rows, rest.Omitted = t.Rows[unfolded:], 0
		t.Rows, t.Rest = t.Rows[:unfolded], &rest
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
	return t.foldAfter(unfoldedRows)
}

type rateRow struct {
	Failures
	Bar bar
	// Word is the row's finding.
	Word string
}

// rateTable lays failure rates out on one scale, and says how each compares with what is expected.
func rateTable(heading string, groups []Failures) table[rateRow] {
	t := table[rateRow]{Heading: heading, Outcome: "Finding", Mark: "Expected"}
	ceiling := ceilingOver(groups, func(g Failures) float64 { return highest(g.High, g.Expected) }, rateCeilings)
	for _, g := range groups {
		t.Rows = append(t.Rows, rateRow{g, newBar(g.Rate, g.Low, g.High, g.Expected, ceiling, percent), g.standing()})
	}
	return t
}

func (f Failures) standing() string {
	switch {
	case f.VersusExpected != nil:
		return *f.VersusExpected
	case f.Expected == nil:
		return "not compared"
	}
	return "as expected"
}

// worded replaces the last column.
func worded(t table[rateRow], heading string, word func(row int) string) table[rateRow] {
	t.Outcome = heading
	for i := range t.Rows {
		t.Rows[i].Word, t.Rows[i].VersusExpected = word(i), nil
	}
	return t
}

func plainlyNamed(groups []Failures) []Failures {
	groups = slices.Clone(groups)
	for i, group := range groups {
		groups[i].Name = cmp.Or(plainNames[group.Name], group.Name)
	}
	return groups
}

// ReviewerTable gives a row to each reviewer that has a settled review. Those that stand out come first, so that no fold hides them.
func (p Page) ReviewerTable() table[rateRow] {
	var notable, usual []Failures
	for _, r := range p.Reviews.Reviewers {
		if r.Reviews == 0 {
			continue
		}
		row := Failures{r.Reviewer, r.Reviews, r.Failed, *r.FailureRate, *r.FailureRateLow, *r.FailureRateHigh, r.ExpectedRate, r.Comparison}
		if r.VersusExpected != nil {
			notable = append(notable, row)
		} else {
			usual = append(usual, row)
		}
	}
	return rateTable("Reviewer", append(notable, usual...)).foldAfter(unfoldedRows)
}

// grader is a reviewer with several levels.
type grader struct {
	reviews.Reviewer
	Table table[rateRow]
	// Threshold says up to which level its changes stay under the bound.
	Threshold string
}

// Graders lists the reviewers that have several levels, the busiest first.
func (p Page) Graders() table[grader] {
	const unfolded = 2
	var graders table[grader]
	for _, r := range p.Reviews.Reviewers {
		if len(r.Levels()) < 2 {
			continue
		}
		var levels []Failures
		for _, l := range r.Levels() {
			levels = append(levels, Failures{l.Level, l.Reviews, l.Failed, l.FailureRate, l.FailureRateLow, l.FailureRateHigh, l.ExpectedRate, render.Comparison{}})
		}
		rates := rateTable("Level", levels)
		rates.Outcome = ""
		graders.Rows = append(graders.Rows, grader{r, rates.foldAfter(unfoldedRows), r.Threshold(p.Settings.MaxFailure)})
	}
	return graders.foldAfter(unfolded)
}

// RepoTable compares the repositories, under their total.
func (p Page) RepoTable() table[rateRow] {
	groups, trends := []Failures{*p.Total}, []string{""}
	groups[0].Name, groups[0].Expected = "All together", nil
	for _, r := range p.Repos {
		groups, trends = append(groups, Failures{Name: r.Name, Settled: r.Settled, Failed: r.Failed, Rate: r.Rate, Low: r.Low, High: r.High}), append(trends, r.reading())
	}
	t := worded(rateTable("Repository", groups), "Lately", func(row int) string { return trends[row] })
	t.Mark = ""
	return t.foldAfter(mostRepos + 1)
}

// DetailedRepos are those that the page has room for.
func (p Page) DetailedRepos() []Repo { return firstOf(p.Repos, mostRepos) }

// AgentTable compares the coding agents.
func (r Repo) AgentTable() table[rateRow] {
	return rateTable("Agent", plainlyNamed(r.Agents)).foldAfter(unfoldedRows)
}

// QuarterTable lists the newest first.
func (r Repo) QuarterTable() table[rateRow] {
	const backToAYearAgo = 6
	quarters := slices.Clone(r.Quarters)
	slices.Reverse(quarters)
	t := worded(rateTable("Quarter", quarters), "Covered", func(row int) string {
		if r.isPartial(quarters[row].Name) {
			return "partial"
		}
		return "whole"
	})
	return t.foldAfter(backToAYearAgo)
}

// PlaceTables list the directories and the files with the most faults.
func (r Repo) PlaceTables() (tables []table[rateRow]) {
	const worst, most = 5, 30
	for i, places := range [][]Failures{r.Directories, r.Files} {
		shown := plainlyNamed(firstOf(places, most))
		for i := range shown { // to pick places by their faults and then test them would find too much
			shown[i].Expected, shown[i].Comparison = nil, render.Comparison{}
		}
		t := rateTable([]string{"Directory", "File"}[i], shown)
		t.Mark, t.Outcome = "", ""
		t = t.foldAfter(worst)
		t.Omitted = max(0, len(places)-most)
		tables = append(tables, t)
	}
	return tables
}

// ClassTable says what would be decided now for a change of each class.
func (r Repo) ClassTable(bound float64) table[rateRow] {
	var classes []Failures
	for _, c := range r.Classes {
		classes = append(classes, Failures{classInWords(c.Class), c.Similar, c.Failed, c.FailureRate, c.FailureRateLow, c.FailureRateHigh, &bound, render.Comparison{}})
	}
	t := worded(rateTable("Class", classes), "Decision", func(row int) string {
		if r.Classes[row].passes() {
			return "merge unseen"
		}
		return "review"
	})
	t.Mark = "Bound"
	return t
}

func classInWords(class string) string {
	return cmp.Or(map[string]string{"no code": "docs, tests or CI only", "dependencies": "dependencies only"}[class], class+" lines of code")
}
