package rules

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules/rulebook"
)

var sectionTitles = map[Kind]string{
	Flagged:  "FLAGGED, AND NOT TO BE WRITTEN",
	Proposed: "Proposed rules",
	Rejected: "New rejections",
	Dropped:  "Dropped, since they were rejected before",
	Question: "Open consults",
}

// Report lays a proposal out for a person.
func (p *Proposal) Report() string {
	opening := []string{fmt.Sprintf("Proposal %s, round %d. No rule covers %s.", p.ID, p.Round, render.Count(p.Pool, "file")), p.credits()}
	if p.IsInventoryWithheld {
		opening = append(opening, "This is the repository's first pass, so the inventory was withheld from the judge.")
	}
	if p.Waiting > 0 {
		opening = append(opening, fmt.Sprintf("A round takes the %d likeliest groups of files, which leaves %d for the next.", mostClusters, p.Waiting))
	}
	blocks := []string{render.Wrap(strings.Join(opening, " "), "")}
	for _, kind := range kindOrder {
		for i, item := range p.Of(kind) {
			if i == 0 {
				blocks = append(blocks, sectionTitles[kind])
			}
			blocks = append(blocks, item.card())
		}
	}
	if p.IsEmpty() {
		blocks = append(blocks, "There is nothing to propose: no other group of those files looks like clutter.")
	}
	if advice := p.Advice(); advice != "" {
		blocks = append(blocks, render.Wrap(advice, ""))
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

// Advice names clutter that no rule can clear, or is empty.
func (p *Proposal) Advice() string {
	if len(p.CommittedPackages) == 0 {
		return ""
	}
	return fmt.Sprintf("Git tracks installed packages in %s%s. No rule may delete source code, so if that is a mistake, run `git rm -r --cached %s` and add it to .gitignore.",
		render.Count(len(p.CommittedPackages), "folder"), listed(spread(p.CommittedPackages, sampleSize), len(p.CommittedPackages)), render.ShellQuote(p.CommittedPackages[0]))
}

func (p *Proposal) credits() string {
	if p.Nominator == heuristics && p.Judge == heuristics {
		return "No model is configured, so built-in heuristics nominated and judged."
	}
	return strings.ReplaceAll(fmt.Sprintf("Nominated by %s; judged by %s.", p.Nominator, p.Judge), "by "+heuristics, "by built-in heuristics")
}

const indent = "    "

func (item Item) card() string {
	mark := "-"
	if item.Number > 0 {
		mark = strconv.Itoa(item.Number) + "."
	} else if item.Kind == Flagged {
		mark = "!!"
	}
	// The glob is never wrapped, so that it reads byte for byte as in the rulebook.
	lines := []string{fmt.Sprintf("%-3s %s", mark, render.Escape(string(item.Glob)))}
	add := func(format string, args ...any) {
		lines = append(lines, render.Wrap(fmt.Sprintf(format, args...), indent))
	}
	switch item.Kind {
	case Proposed:
		add("%s", terms(item.Rule))
		add("%s", item.Why)
	case Question:
		if add("%s", item.Why); item.Proposed != nil {
			add("An answer keeps the judge's terms: %s.", terms(*item.Proposed))
		}
	default:
		add("%s: %s", item.Lifetime, item.Why)
	}
	if item.ConsiderInstead != "" {
		add("Consider instead: %s", item.ConsiderInstead)
	}
	for _, note := range item.Notes {
		add("%s", note)
	}
	if e := item.Evidence; item.Number > 0 {
		add("Matches %s%s", render.Count(e.Matches, "path"), listed(e.Sample, e.Matches))
		if e.Kept > 0 && item.Deletes() {
			add("A keep rule holds %d of them, which would stay.", e.Kept)
		}
		if len(e.NearMisses) > 0 {
			add("Misses look-alikes%s", listed(e.NearMisses, 0))
		} else if item.Kind == Proposed {
			add("Misses no look-alike.")
		}
	}
	return strings.Join(lines, "\n")
}

func listed(paths []string, total int) string {
	switch {
	case len(paths) == 0:
		return "."
	case total > len(paths):
		return ", such as: " + strings.Join(paths, ", ")
	}
	return ": " + strings.Join(paths, ", ")
}

func terms(rule rulebook.Rule) string {
	text := string(rule.Lifetime)
	if age := rule.EffectiveMaxAgeDays(); age != nil {
		text += fmt.Sprintf(" (due %s after the last commit)", render.Count(*age, "day"))
	}
	switch rule.EffectiveTier() {
	case rulebook.Auto:
		text += ", tier auto (clean does not ask)"
	case rulebook.Confirm:
		text += ", tier confirm (clean asks first)"
	}
	if rule.Extracts() {
		text += ", saved as a note first"
	}
	return text
}

// Table is the report for a program. Lists of paths are JSON.
func (p *Proposal) Table() render.Table {
	grid := render.Grid{Columns: []string{"proposal", "round", "number", "kind", "glob", "lifetime", "tier", "max_age_days", "extract",
		"why", "consider_instead", "notes", "matches", "sample", "near_misses", "nominator", "judge"}}
	for _, item := range p.Items {
		rule := *cmp.Or(item.Proposed, &item.Rule)
		var number, matches, sample, nearMisses any
		if e := item.Evidence; item.Number > 0 {
			number, matches = item.Number, e.Matches
			sample, nearMisses = jsonl.Marshal(append([]string{}, e.Sample...)), jsonl.Marshal(append([]string{}, e.NearMisses...))
		}
		grid.Rows = append(grid.Rows, render.Row{p.ID, p.Round, number, string(item.Kind), string(item.Glob), textCell(string(item.Lifetime)),
			textCell(string(rule.Tier)), render.Nullable(rule.MaxAgeDays), rule.Extracts(), item.Why, textCell(item.ConsiderInstead),
			textCell(strings.Join(item.Notes, " ")), matches, sample, nearMisses, p.Nominator, p.Judge})
	}
	return grid.Table()
}

// Describe says what a round did. goOn ends it if another round is due.
func (o Outcome) Describe(goOn string) string {
	if o.StopReason != nil {
		goOn = "That ends the pass, since " + *o.StopReason + "."
	}
	return fmt.Sprintf("Round %d wrote %s, and the pool of files with no rule went from %d to %d. %s",
		o.Round, render.Count(o.RulesWritten, "rule"), o.PoolBefore, o.PoolAfter, goOn)
}
