package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/scoring"
)

// The findings name at most this many reviewers and repositories.
const mostNamedReviewers, mostNamedRepos = 6, 3

// Findings says in plain sentences what the figures show.
func (p Page) Findings() (findings []string) {
	isBlind := func(c history.RepoCoverage) bool {
		return c.Changes > 0 && c.Repairs == 0 || c.Unsized > 0 && c.Untraced > 0
	}
	if len(p.Repos) > 0 && slices.ContainsFunc(p.Coverage, isBlind) {
		findings = append(findings, "These rates may be far too low, because repairs could not be found or traced. The warning below says what to do.")
	}
	if len(p.Repos) > 1 {
		findings = append(findings, p.Coverage.Headline())
	}
	for _, repo := range firstOf(p.Repos, mostNamedRepos) {
		findings = append(findings, repo.summary(p.settings), repo.agentFinding(p.settings))
	}
	if len(p.Repos) == 0 && len(p.Coverage) > 0 {
		findings = append(findings, p.whyUnsettled())
	}
	sentences := p.Reviews.Sentences()
	findings = append(findings, firstOf(sentences, mostNamedReviewers)...)
	if len(sentences) > mostNamedReviewers {
		findings = append(findings, fmt.Sprintf("These are among %s.", render.Count(len(p.Reviews.Reviewers), "reviewer")))
	}
	for _, source := range p.Sources {
		findings = append(findings, scoring.Conclusion(source.Name, source.Forecasters))
	}
	return slices.DeleteFunc(findings, func(finding string) bool { return finding == "" })
}

func (p Page) whyUnsettled() string {
	if p.Coverage.Total().Changes == 0 {
		return "No change was merged in this period."
	}
	return fmt.Sprintf("No change has had %s to fail yet, so there is no failure rate. A shorter --within settles changes sooner.", render.Count(p.settings.WithinDays, "day"))
}

func (r Repo) summary(s settings) string {
	var sentences []string
	for _, all := range r.All {
		sentences = append(sentences, fmt.Sprintf("In %s, %s of %s were repaired or reverted within %s.",
			r.Name, percent(all.Rate), render.Count(all.Settled, "change"), render.Count(s.WithinDays, "day")))
	}
	// Repositories that share a name have their quarters mixed.
	if quarters := s.judgeable(r.Quarters); len(quarters) >= 2 && len(r.All) == 1 {
		sentences = append(sentences, trend(quarters[len(quarters)-2], quarters[len(quarters)-1]))
	}
	return strings.Join(sentences, " ")
}

// judgeable drops the groups that are too small to put into words.
func (s settings) judgeable(groups []Failures) []Failures {
	return slices.DeleteFunc(slices.Clone(groups), func(g Failures) bool { return g.Settled < s.FewestForecasts })
}

func trend(before, latest Failures) string {
	reading := "their intervals overlap, so that may be chance"
	switch {
	case latest.High < before.Low:
		reading = "a clear fall"
	case latest.Low > before.High:
		reading = "a clear rise"
	}
	return fmt.Sprintf("It was %s of %d in %s, after %s of %d in %s: %s.",
		percent(latest.Rate), latest.Settled, latest.Name, percent(before.Rate), before.Settled, before.Name, reading)
}

func (r Repo) agentFinding(s settings) string {
	agents := slices.DeleteFunc(s.judgeable(r.Agents), func(g Failures) bool { return !isAgent(g) || g.Expected == nil })
	if len(agents) == 0 {
		return ""
	}
	var sentences []string
	for _, agent := range agents {
		direction := "more"
		if agent.Is("better") {
			direction = "less"
		} else if !agent.Is("worse") {
			continue
		}
		sentences = append(sentences, fmt.Sprintf("In %s, changes written with %s failed %s often than similar changes: %s of %d, against %s.",
			r.Name, agent.Name, direction, percent(agent.Rate), agent.Settled, percent(*agent.Expected)))
	}
	if len(sentences) == 0 {
		return fmt.Sprintf("In %s, no coding agent's changes are shown to fail more or less often than similar changes.", r.Name)
	}
	return strings.Join(sentences, " ")
}

// Rules says which rules of blame the figures rest on.
func (p Page) Rules() (rules []string) {
	if len(p.Coverage)+len(p.Reviews.Reviewers) > 0 {
		rules = append(rules, fmt.Sprintf("Changes are blamed by evidence: one failed if a repair within %s more likely than not traces back to it.",
			render.Count(p.settings.WithinDays, "day")))
	}
	if p.hasVerdicts() {
		rules = append(rules, p.settings.Attribution.Sentence())
	}
	return rules
}

func (p Page) hasVerdicts() bool {
	return slices.ContainsFunc(p.Sources, func(s Source) bool { return s.Name == "verdicts" })
}

// Limits says what the figures cannot show.
func (p Page) Limits() (limits []string) {
	if len(p.Coverage) > 0 {
		limits = append(limits, history.LowerBound, p.Coverage.Basis())
	}
	if slices.ContainsFunc(p.Repos, func(r Repo) bool { return len(r.Agents) > 0 }) {
		limits = append(limits, "An agent is seen only where it signs its work. Agents may be given other work than people, and only the amount of code is allowed for.")
	}
	limits = append(limits, p.reviewNotes...)
	if p.hasVerdicts() {
		limits = append(limits, "A verdict that nothing has refuted counts as right.", p.walkbackSupport)
	}
	return slices.DeleteFunc(limits, func(limit string) bool { return limit == "" })
}
