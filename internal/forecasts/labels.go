package forecasts

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// compareLabels says whether a classifier's answer was right.
func compareLabels(truth, answer string) meaning {
	switch {
	case isMissing(truth):
		return pending
	case answer == "":
		return unknown
	case classOf(truth) == classOf(answer):
		return yes
	}
	return no
}

// classOf passes over the full stop that a language model puts after its answer.
func classOf(cell string) string { return spelling(norm.NFKC.String(strings.TrimSuffix(cell, "."))) }

// labelTally tells a classifier that is always wrong from one whose answers are coded unlike the labels.
type labelTally struct {
	rows          int
	truths        map[string]bool
	answers       map[string]bool
	hasShared     bool
	truth, answer string
}

func (t *labelTally) add(truth, answer string) {
	if t.hasShared || isMissing(truth) || answer == "" {
		return
	}
	if t.rows++; t.rows == 1 {
		t.truths, t.answers, t.truth, t.answer = map[string]bool{}, map[string]bool{}, strings.Clone(truth), strings.Clone(answer)
	}
	truth, answer = classOf(truth), classOf(answer)
	if t.rows <= mostStrays {
		t.truths[strings.Clone(truth)], t.answers[strings.Clone(answer)] = true, true
	}
	t.hasShared = truth == answer || t.truths[answer] || t.answers[truth]
}

func (t *labelTally) check(path string, l layout) error {
	const fewest = 3
	if t.hasShared || t.rows < fewest {
		return nil
	}
	return fmt.Errorf("%s: %s (%.40q) and %s (%.40q) have no value in common, so every answer would count as wrong; "+
		"write both in the same terms, or name other columns with --outcome and --answer", path, l.Outcome.Name, t.truth, l.Answer.Name, t.answer)
}
