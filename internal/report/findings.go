package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/scoring"
)

// The findings name at most this many reviewers and places, and go into detail on this many repositories.
const mostNamedReviewers, mostNamedPlaces, fewRepos = 6, 3, 3

// Findings says in plain sentences what the figures show.
func (p Page) Findings() []string {
	findings := p.changeFindings()
	sentences := p.Reviews.Sentences()
	findings = append(findings, firstOf(sentences, mostNamedReviewers)...)
	if len(sentences) > mostNamedReviewers {
		findings = append(findings, fmt.Sprintf("These are among %s.", render.Count(len(p.Reviews.Reviewers), "reviewer")))
	}
	for _, source := range p.Sources {
		findings = append(findings, scoring.Conclusion(source.Name, source.Forecasters))
	}
	return withoutBlanks(findings)
}

func withoutBlanks(sentences []string) []string {
	return slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
}

func (p Page) changeFindings() (findings []string) {
	if len(p.Repos) > 1 {
		findings = append(findings, p.Coverage.Headline())
	}
	if !p.HasFewRepos() && !slices.ContainsFunc(p.Repos, func(r Repo) bool { return r.IsBlind }) {
		findings = append(findings, "Merging unseen, with each repository going by its own record: "+p.Backtest.Sentence(p.Settings.MaxFailure))
	}
	for _, repo := range p.DetailedRepos() {
		findings = append(findings, repo.summary(p.Settings.WithinDays))
		if p.HasFewRepos() {
			findings = append(findings, repo.unseenFinding(p.Settings.MaxFailure), repo.placeFinding())
		}
		findings = append(findings, repo.agentFinding(p.Settings, p.HasFewRepos()))
	}
	return append(findings, smallerReposFinding(p.Repos[len(p.DetailedRepos()):]), p.unsettledFinding())
}

func (t Trend) summary(withinDays int) string {
	text := fmt.Sprintf("In %s, %s of %s failed: they were repaired or reverted for a fault within %s.",
		t.Name, percent(t.Rate), render.Count(t.Settled, "change"), render.Count(withinDays, "day"))
	if t.Recent == nil {
		return text + " There are too few to show a trend."
	}
	when := "in the same days a year ago"
	if !t.IsYearAgo {
		when = "in the days just before, since a year ago there were too few"
	}
	reading := "That may be chance."
	if t.Trend != nil {
		reading = "That is a " + t.reading() + "."
	}
	return fmt.Sprintf("%s From %s to %s it was %s of %d, against %s of %d %s. %s",
		text, t.RecentFrom, t.LastMerged, render.Percent(t.RecentRate), *t.Recent, render.Percent(t.EarlierRate), *t.Earlier, when, reading)
}

func (t Trend) reading() string {
	switch {
	case t.Trend != nil:
		return "clear " + *t.Trend
	case t.Recent == nil:
		return "too few"
	}
	return "no clear trend"
}

func smallerReposFinding(repos []Repo) string {
	if len(repos) == 0 {
		return ""
	}
	var moved []string
	for _, repo := range repos {
		if repo.Trend.Trend != nil {
			moved = append(moved, fmt.Sprintf("a %s in %s", repo.reading(), repo.Name))
		}
	}
	if len(moved) == 0 {
		moved = []string{"no clear rise or fall"}
	}
	return fmt.Sprintf("Among the %s with fewer changes, there is %s.", render.Count(len(repos), "repository"), render.List(moved, mostRepos))
}

// unsettledFinding names the repositories that have no rate.
func (p Page) unsettledFinding() string {
	var names []string
	for _, repo := range p.Coverage {
		if repo.Changes == repo.Pending {
			names = append(names, repo.Repo)
		}
	}
	switch {
	case len(names) == 0:
		return ""
	case p.Coverage.Total().Changes == 0:
		return "No change was merged in this period."
	}
	return fmt.Sprintf("In %s, no change has had %s to fail yet, so there is no failure rate.", render.List(names, mostRepos), render.Count(p.Settings.WithinDays, "day"))
}

func (r Repo) unseenFinding(bound float64) string {
	if r.IsBlind {
		return fmt.Sprintf("In %s, too few failures can be seen to say what could be merged unseen.", r.Name)
	}
	b := r.Backtest
	text := fmt.Sprintf("In %s, %s of the changes could have been merged unseen, under a bound of %s on failures. Of those %s failed (at most %s).",
		r.Name, render.Percent(b.PassedShare), percent(bound), render.Percent(b.PassedRate), render.Percent(b.PassedRateHigh))
	if b.Passed == 0 {
		text = fmt.Sprintf("In %s, no change could have been merged unseen, under a bound of %s on failures.", r.Name, percent(bound))
	} else if b.CaughtShare != nil {
		text += fmt.Sprintf(" Of all failures, %s would still have been reviewed.", render.Percent(b.CaughtShare))
	}
	var passing []string
	for _, class := range r.Classes {
		if class.passes() {
			passing = append(passing, classInWords(class.Class))
		}
	}
	return fmt.Sprintf("%s The classes that pass today: %s.", text, cmp.Or(strings.Join(passing, "; "), "none"))
}

func (r Repo) placeFinding() string {
	var places []string
	for _, place := range plainlyNamed(firstOf(r.Directories, mostNamedPlaces)) {
		places = append(places, fmt.Sprintf("%s (%d)", place.Name, place.Failed))
	}
	if len(places) == 0 {
		return ""
	}
	return fmt.Sprintf("In %s, %s failed since %s. The directories with the most of those faults are %s.", r.Name, render.Count(r.Faults, "change"), r.FaultsFrom(), render.List(places, mostNamedPlaces))
}

func (r Repo) agentFinding(s settings, isNoneNews bool) string {
	agents := slices.DeleteFunc(slices.Clone(r.Agents), func(g Failures) bool { return !isAgent(g) || g.Expected == nil || g.Settled < s.FewestForecasts })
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
	if len(sentences) == 0 && len(agents) > 0 && isNoneNews {
		return fmt.Sprintf("In %s, no coding agent's changes are shown to fail more or less often than similar changes.", r.Name)
	}
	return strings.Join(sentences, " ")
}
