package report

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/calib/calib/internal/check"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/scoring"
)

// Title names the repositories, as their forge does if they have one.
func (p Page) Title() string {
	var names []string
	for _, repo := range p.Coverage {
		name := repo.Repo
		if repo.WebURL != nil {
			if address, err := url.Parse(*repo.WebURL); err == nil && len(address.Path) > 1 {
				name = strings.Trim(address.Path, "/")
			}
		}
		names = append(names, name)
	}
	if len(names) == 0 {
		return "How often were we wrong, and how sure did we sound?"
	}
	return "How often changes failed in " + render.List(names, fewRepos)
}

// Period says what the page covers, and when it was made.
func (p Page) Period() string {
	var covered, days []string
	for _, repo := range p.Repos {
		days = append(days, repo.FirstMerged, repo.LastMerged)
	}
	if len(days) > 0 {
		covered = append(covered, fmt.Sprintf("the changes merged from %s to %s", slices.Min(days), slices.Max(days)))
	}
	for _, source := range p.Sources {
		if months := slices.DeleteFunc(slices.Clone(source.Months), func(m Score) bool { return ordinal(m.Name) == 0 }); len(months) > 0 {
			covered = append(covered, fmt.Sprintf("%s from %s to %s", strings.ToLower(scoring.SourceTitles[source.Name]), months[0].Name, months[len(months)-1].Name))
		}
	}
	text := "As of " + p.AsOf.UTC().Format("2 January 2006") + "."
	if len(covered) > 0 {
		text += " Its figures cover " + render.List(covered, len(covered)) + "."
	}
	if pending := p.Coverage.Total().Pending; pending > 0 && len(days) > 0 {
		text += fmt.Sprintf(" Too recent to count: %s.", render.Count(pending, "change"))
	}
	if p.Selection != "" {
		text += " Only " + p.Selection + "."
	}
	return text
}

// Warnings say why the findings cannot be taken at face value.
func (p Page) Warnings() []string { return append(p.gaps(true), p.Advice...) }

func (p Page) gaps(areGrave bool) (words []string) {
	for _, gap := range p.Coverage.FindGaps() {
		if gap.IsGrave == areGrave {
			words = append(words, gap.Words)
		}
	}
	return words
}

// PendingReviewers names those who have no row.
func (p Page) PendingReviewers() string {
	var names []string
	for _, r := range p.Reviews.Reviewers {
		if r.Reviews == 0 {
			names = append(names, r.Reviewer)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "Not listed, since all their reviews are too recent to judge: " + render.List(names, unfoldedRows) + "."
}

// HasFewRepos reports whether there is room to say all about each.
func (p Page) HasFewRepos() bool { return len(p.Repos) <= fewRepos }

// HasVerdicts reports whether any gate is scored.
func (p Page) HasVerdicts() bool {
	return slices.ContainsFunc(p.Sources, func(s Source) bool { return s.Name == "verdicts" })
}

// HasAgents reports whether any change was written with a coding agent.
func (p Page) HasAgents() bool {
	return slices.ContainsFunc(p.Repos, func(r Repo) bool { return len(r.Agents) > 0 })
}

// Limits says what the figures cannot show.
func (p Page) Limits() (limits []string) {
	if len(p.Coverage) > 0 {
		limits = append([]string{history.LowerBound, p.Coverage.Basis()}, p.gaps(false)...)
	}
	if slices.ContainsFunc(p.Repos, func(r Repo) bool { return r.Backtest.Passed > 0 }) {
		limits = append(limits, "On merging unseen: "+check.Limits)
	}
	if p.HasAgents() {
		limits = append(limits, "An agent is seen only where it signs its work. Agents may be given other work than people, and only the amount of code is allowed for.")
	}
	limits = append(limits, p.reviewNotes...)
	if p.HasVerdicts() {
		limits = append(limits, p.Settings.Attribution.Sentence(), "A verdict that nothing has refuted counts as right.", p.walkbackSupport)
	}
	return withoutBlanks(limits)
}
