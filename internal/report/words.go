package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/scoring"
)

// The findings name at most this many reviewers, repositories, and forecasters of one source.
const mostNamedReviewers, mostNamedRepos, mostNamedForecasters = 6, 3, 3

// Findings says in plain sentences what the figures show.
func (p Page) Findings() (findings []string) {
	isBlind := func(c history.Coverage) bool {
		return c.Changes > 0 && c.Repairs == 0 || c.Unsized > 0 && c.Untraced > 0
	}
	if len(p.Repos) > 0 && slices.ContainsFunc(p.Coverage, isBlind) {
		findings = append(findings, "These rates may be far too low, because repairs could not be found or traced. The warning below says what to do.")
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
		findings = append(findings, fmt.Sprintf("These are among %s. With so many, about 1 in 20 stands out by chance alone.", render.Count(len(p.Reviews.Reviewers), "reviewer")))
	}
	for _, source := range p.Sources {
		findings = append(findings, source.finding())
	}
	return slices.DeleteFunc(findings, func(finding string) bool { return finding == "" })
}

func (p Page) whyUnsettled() string {
	if !slices.ContainsFunc(p.Coverage, func(c history.Coverage) bool { return c.Changes > 0 }) {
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
		if agent.High < *agent.Expected {
			direction = "less"
		} else if agent.Low <= *agent.Expected {
			continue
		}
		sentences = append(sentences, fmt.Sprintf("In %s, changes written with %s failed %s often than their sizes predict: %s of %d, against %s.",
			r.Name, agent.Name, direction, percent(agent.Rate), agent.Settled, percent(*agent.Expected)))
	}
	if len(sentences) == 0 {
		return fmt.Sprintf("In %s, no coding agent's changes are shown to fail more or less often than their sizes predict.", r.Name)
	}
	return strings.Join(sentences, " ")
}

func (s Source) finding() string {
	text := fmt.Sprintf("%s claimed %s on average, and %s of %d %s.",
		scoring.SourceTitles[s.Name], percent(s.Overall.MeanProbability), percent(s.Overall.HitRate), s.Overall.N, s.Outcome())
	off := slices.DeleteFunc(slices.Clone(s.Forecasters), func(f Score) bool { return f.Calibration == nil || f.Status == scoring.TooFew })
	for _, f := range firstOf(off, mostNamedForecasters) {
		if len(s.Forecasters) == 1 {
			return text + fmt.Sprintf(" So %s is %s.", f.Name, *f.Calibration)
		}
		text += fmt.Sprintf(" %s is %s: it claimed %s, and %s %s.", f.Name, *f.Calibration, percent(f.MeanProbability), percent(f.HitRate), s.Outcome())
	}
	if more := len(off) - mostNamedForecasters; more > 0 {
		text += fmt.Sprintf(" The scorecard marks %d more.", more)
	}
	return text
}

var verdictRules = map[string]string{
	"walkback": "Verdicts are blamed by walkback: a fix blames the earliest verdict that shares a file with it.",
	"evidence": "Verdicts are blamed by evidence: a repair blames the verdicts on the change that it traces back to.",
}

// Rules says which rules of blame the figures rest on.
func (p Page) Rules() (rules []string) {
	if len(p.Coverage)+len(p.Reviews.Reviewers) > 0 {
		rules = append(rules, fmt.Sprintf("Changes are blamed by evidence: one failed if a repair within %s more likely than not traces back to it.",
			render.Count(p.settings.WithinDays, "day")))
	}
	if p.hasVerdicts() {
		rules = append(rules, verdictRules[p.settings.Attribution])
	}
	return rules
}

func (p Page) hasVerdicts() bool {
	return slices.ContainsFunc(p.Sources, func(s Source) bool { return s.Name == "verdicts" })
}

// Limits says what the figures cannot show.
func (p Page) Limits() (limits []string) {
	if len(p.Coverage) > 0 {
		limits = append(limits, history.LowerBound)
	}
	for _, repo := range firstOf(p.Coverage, mostRepos) {
		limits = append(limits, repo.Basis())
	}
	if slices.ContainsFunc(p.Repos, func(r Repo) bool { return len(r.Agents) > 0 }) {
		limits = append(limits, "An agent is seen only where it signs its work. Agents may be given other work than people, and only size is allowed for.")
	}
	limits = append(limits, p.reviewNotes...)
	if p.hasVerdicts() {
		limits = append(limits, "A verdict that nothing has refuted counts as right.", p.walkbackSupport)
	}
	return slices.DeleteFunc(limits, func(limit string) bool { return limit == "" })
}
