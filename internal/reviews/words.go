package reviews

import (
	"fmt"
	"strings"

	"github.com/calib/calib/internal/render"
)

// limits says what no figure about reviews can show.
const limits = "These figures see only merged changes. A reviewer whose objections were mended before the merge gets no credit " +
	"for that, and faults that nobody repaired are missed."

// Legend explains the columns of the table for people.
const Legend = render.ComparisonLegend + " AUC is the chance that a change that failed was rated riskier than one that held: 0.5 is guessing."

// whereFrom says how to get reviews when there are none.
const whereFrom = "No reviews were found. They come from bots' summaries and Reviewed-by trailers in commit messages, from pull requests, " +
	"and from a ledger. For a repository on GitHub, run `calib ingest . --pulls`, which needs the `gh` command. " +
	"Meanwhile, `calib changes --by agent` compares agents from git alone."

// standing sets the rate against what is expected.
func (r Reviewer) standing() string {
	switch {
	case r.Is("better"):
		return "less than similar changes"
	case r.Is("worse"):
		return "more than similar changes"
	}
	return "not shown to differ from similar changes"
}

// Sentence puts the reviewer's finding into plain words.
func (r Reviewer) Sentence() string {
	if r.VersusExpected == nil || r.Finding == "one level" {
		return r.finding()
	}
	return fmt.Sprintf("%s Of all its changes %s failed: %s (%s).", r.finding(), render.Percent(r.FailureRate), r.standing(), render.Percent(r.ExpectedRate))
}

func (r Reviewer) finding() string {
	if r.Reviews == 0 {
		return fmt.Sprintf("%s has %s, and none is old enough to judge.", r.Reviewer, render.Count(r.Pending, "review"))
	}
	switch r.Finding {
	case "one level":
		text := fmt.Sprintf("%s said %q of %s, and %s failed", r.Reviewer, r.levels[0].Level, render.Count(r.Reviews, "change"), render.Percent(r.FailureRate))
		if r.ExpectedRate == nil {
			return text + "."
		}
		return fmt.Sprintf("%s: %s (%s).", text, r.standing(), render.Percent(r.ExpectedRate))
	case "too few":
		return fmt.Sprintf("%s cannot be judged yet: of its %s, %d failed and %d held, which is too few.",
			r.Reviewer, render.Count(r.Reviews, "change"), r.Failed, r.Reviews-r.Failed)
	case "no signal":
		return fmt.Sprintf("%s's levels are not shown to tell which changes will fail (AUC %.2f). %s", r.Reviewer, *r.Auc, r.contrast())
	}
	knows := fmt.Sprintf("%s's levels tell something about which changes will fail (AUC %.2f). %s", r.Reviewer, *r.Auc, r.contrast())
	switch {
	case r.SizeAuc == nil:
		return knows + " Too many changes have no size, so it cannot be compared with counting lines."
	case r.Finding == "better than size":
		return knows + fmt.Sprintf(" That is better than counting lines (%.2f).", *r.SizeAuc)
	case r.Finding == "adds to size":
		return knows + fmt.Sprintf(" It is not shown to beat counting lines (%.2f), but it adds to that: among changes of like size, it still picks out those that fail.", *r.SizeAuc)
	case *r.SizeAuc >= *r.Auc:
		return knows + fmt.Sprintf(" But counting lines ranks them at least as well (%.2f).", *r.SizeAuc)
	}
	return knows + fmt.Sprintf(" But it is not shown to beat counting lines (%.2f).", *r.SizeAuc)
}

// contrast sets the safest levels against the others. It takes in enough of them for their rate to mean something.
func (r Reviewer) contrast() string {
	const leastShare = 0.15
	reviews, failed := 0, 0
	for i, level := range r.levels[:len(r.levels)-1] {
		reviews, failed = reviews+level.Reviews, failed+level.Failed
		if level.ShareUpTo < leastShare && i+2 < len(r.levels) {
			continue
		}
		reach, rest := "At", float64(r.Failed-failed)/float64(r.Reviews-reviews)
		if i > 0 {
			reach = "Up to"
		}
		return fmt.Sprintf("%s %q, %s of %d failed, against %s of the other %d.",
			reach, level.Level, render.Percent(&level.RateUpTo), reviews, render.Percent(&rest), r.Reviews-reviews)
	}
	return ""
}

// Threshold says up to which level the failure rate is shown to stay under the run's bound.
func (r Reviewer) Threshold(bound float64) string {
	if len(r.levels) == 0 {
		return r.Sentence()
	}
	for _, level := range r.levels {
		if level.IsChosen() {
			text := fmt.Sprintf("%s: changes up to %q stay under %s. They are %s of its reviews, and %s of them failed (at most %s).",
				r.Reviewer, level.Level, render.Percent(&bound), render.Percent(&level.ShareUpTo), render.Percent(&level.RateUpTo), render.Percent(&level.RateUpToHigh))
			if level.FailureRate > bound {
				text += fmt.Sprintf(" That holds only for them together: at %q alone, %s failed.", level.Level, render.Percent(&level.FailureRate))
			}
			return text
		}
	}
	safest := r.levels[0]
	return fmt.Sprintf("%s: no level is shown to stay under %s. At %q, %s of %d failed, and the true rate may be as high as %s.",
		r.Reviewer, render.Percent(&bound), safest.Level, render.Percent(&safest.FailureRate), safest.Reviews, render.Percent(&safest.RateUpToHigh))
}

// Sentences puts the findings into words. Among many reviewers, those with one level and nothing to tell share a sentence.
func (r Report) Sentences() (sentences []string) {
	const few = 6
	usual := 0
	for _, reviewer := range r.Reviewers {
		if len(r.Reviewers) > few && len(reviewer.levels) < 2 && reviewer.VersusExpected == nil {
			usual++
		} else {
			sentences = append(sentences, reviewer.Sentence())
		}
	}
	if usual > 0 {
		sentences = append(sentences, fmt.Sprintf("For %s with one level or none settled, the failure rate is not shown to differ from that of similar changes.",
			render.Count(usual, "reviewer")))
	}
	return sentences
}

// Thresholds says, for each reviewer, which levels stay under a bound.
func (r Report) Thresholds(bound float64) (sentences []string) {
	for _, reviewer := range r.Reviewers {
		sentences = append(sentences, reviewer.Threshold(bound))
	}
	return sentences
}

// staleness says how many settled reviews were of an earlier commit than the one merged, if any was.
func (r Report) staleness() []string {
	const few = 6
	var parts []string
	for _, reviewer := range r.Reviewers {
		if reviewer.Stale != nil && *reviewer.Stale > 0 {
			parts = append(parts, fmt.Sprintf("%d of %s's %d", *reviewer.Stale, reviewer.Reviewer, reviewer.Reviews))
		}
	}
	if len(parts) == 0 {
		return nil
	} else if len(parts) > few {
		parts = append(parts[:few], "and more, which the column `stale` of --format csv counts")
	}
	return []string{"Some reviews were of an earlier commit than the one merged, and count all the same: " + strings.Join(parts, "; ") + "."}
}
