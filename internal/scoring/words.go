package scoring

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
)

// MostNamed is how many groups a sentence names.
const MostNamed = 3

// OutcomeOf says what a forecast of a source is scored on.
func OutcomeOf(source string) string {
	if source == "verdicts" {
		return "held up"
	}
	return "came true"
}

// Conclusions puts the scorecard into words, a paragraph for each source.
func (c *Card) Conclusions() (paragraphs []string) {
	for _, source := range Sources {
		groups := slices.DeleteFunc(slices.Clone(c.Groups), func(g Group) bool { return g.Source != source })
		if len(groups) > 0 {
			paragraphs = append(paragraphs, Conclusion(source, groups))
		}
	}
	return paragraphs
}

// Conclusion says which of one source's groups scores best, whose claims are off, and who cannot be judged.
func Conclusion(source string, groups []Group) string {
	var judged []Group
	var unwatched []string
	for _, group := range groups {
		if group.IsJudged() {
			judged = append(judged, group)
		} else if group.Status == Unwatched {
			unwatched = append(unwatched, group.Name)
		}
	}
	slices.SortStableFunc(judged, func(a, b Group) int { return cmp.Compare(b.Brier, a.Brier) })
	sentences := append(rank(judged), claims(judged)...)
	if len(unwatched) > 0 {
		sentences = append(sentences, fmt.Sprintf("%s cannot be judged, since most of those verdicts could not have been refuted.", render.List(unwatched, MostNamed)))
	}
	return SourceTitles[source] + ": " + cmp.Or(strings.Join(sentences, " "), "there are too few to judge.")
}

// rank takes the groups from the worst.
func rank(groups []Group) []string {
	if len(groups) == 0 {
		return nil
	}
	worst, best := groups[0], groups[len(groups)-1]
	switch {
	case len(groups) == 1:
		return []string{fmt.Sprintf("%s has a Brier score of %s.", best.Name, render.Round(best.Brier))}
	case worst.BrierLow <= best.BrierHigh:
		return []string{fmt.Sprintf("the Brier scores run from %s (%s) to %s (%s), and their intervals overlap.",
			render.Round(best.Brier), best.Name, render.Round(worst.Brier), worst.Name)}
	}
	return []string{fmt.Sprintf("%s has the best Brier score (%s), and %s the worst (%s).", best.Name, render.Round(best.Brier), worst.Name, render.Round(worst.Brier))}
}

func claims(groups []Group) (sentences []string) {
	off := slices.DeleteFunc(slices.Clone(groups), func(g Group) bool { return g.Calibration == nil })
	for _, g := range off[:min(len(off), MostNamed)] {
		sentences = append(sentences, fmt.Sprintf("%s is %s: it claimed %s, and %s %s.",
			g.Name, *g.Calibration, render.Percent(&g.MeanProbability), render.Percent(&g.HitRate), OutcomeOf(g.Source)))
	}
	if more := len(off) - MostNamed; more > 0 {
		sentences = append(sentences, fmt.Sprintf("The scorecard marks %d more.", more))
	}
	return sentences
}
