package forecasts

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/calib/calib/internal/render"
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

// sideTally tells a confidence in the answer from the probability of one of two classes, which is below a half for the other.
type sideTally struct {
	// answers holds the first that was given with a probability below a half, and the first with one above.
	answers [2]string
	rows    [2]int
	isMixed bool
}

func (t *sideTally) add(answer string, probability float64) {
	side := 0
	if probability > 0.5 {
		side = 1
	} else if probability == 0.5 {
		return
	}
	if t.rows[side]++; t.rows[side] == 1 {
		t.answers[side] = strings.Clone(answer)
	}
	t.isMixed = t.isMixed || answer != t.answers[side]
}

func (t *sideTally) check(path string, l layout) error {
	const fewest = 2
	if t.isMixed || min(t.rows[0], t.rows[1]) < fewest || t.answers[0] == t.answers[1] {
		return nil
	}
	return fmt.Errorf("%s: %s is below 0.5 just where %s is %.40q, so it is the probability of %.40q and no confidence in the answer; "+
		"score it with --outcome %s --outcome-yes %s --outcome-no %s", path, l.Probability[0].Name, l.Answer.Name, t.answers[0], t.answers[1],
		render.ShellQuote(l.Outcome.Name), render.ShellQuote(t.answers[1]), render.ShellQuote(t.answers[0]))
}
