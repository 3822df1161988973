package takes

import (
	"slices"
	"strings"

	"github.com/calib/calib/internal/takes/page"
)

// sentence is what the grammar finds in a claim.
type sentence struct {
	text                           string
	hasModal, isForecast, isHedged bool
	hasDeadline, hasOpenTime       bool
	hasQuantity, hasEvent, hasName bool
}

func parseSentence(claim string) sentence {
	claim = strings.ReplaceAll(strings.TrimSpace(page.PlainSpaces(claim)), "’", "'")
	s := sentence{text: strings.ToLower(claim), hasName: properName().MatchString(claim)}
	s.hasModal = futureModal().MatchString(nounWill().ReplaceAllString(s.text, ""))
	s.isForecast, s.isHedged = s.is(forecasting) || s.is(statedOdds), s.is(hedge)
	s.hasDeadline, s.hasOpenTime = s.is(deadline), s.is(openTime)
	s.hasQuantity, s.hasEvent = s.is(quantity), s.is(event) || s.is(achievement)
	return s
}

func (s sentence) is(kind grammar) bool { return kind().MatchString(s.text) }

// assertsFuture is true for a statement, not a question, wish, plan or piece of advice, about what is to come.
func (s sentence) assertsFuture() bool {
	switch {
	case s.is(question), s.is(wish):
		return false
	case s.isForecast:
		return !s.is(ownPlan) && (s.hasDeadline || !s.is(pastTense))
	case s.is(advice), s.is(ownPlan):
		return false
	case s.hasModal && s.is(weModal):
		return s.hasEvent && (s.hasDeadline || s.hasQuantity)
	case s.hasModal:
		return s.hasDeadline || !s.is(habit)
	case s.is(pastTense), s.is(habit):
		return false
	}
	// English also predicts in the present tense: "Copper ends the year higher".
	return s.hasDeadline && (s.hasEvent || s.hasQuantity || s.isHedged || !s.is(stative)) ||
		s.is(namedTime) && (s.hasEvent || s.hasName && !s.is(stative) || strings.Contains(s.text, "%")) ||
		s.is(achievement) && (s.hasName || s.hasOpenTime) ||
		s.hasEvent && (s.isHedged && s.hasOpenTime || (s.isHedged || s.hasOpenTime) && !s.is(stative))
}

// concludesFuture finds the prediction that follows a reason or a question: "They lost X, so Y folds by June".
func (s sentence) concludesFuture() bool {
	clauses := clauseBreak().Split(s.text, -1)
	return len(clauses) > 1 && slices.ContainsFunc(clauses, func(text string) bool {
		clause := parseSentence(text)
		clause.hasName = s.hasName
		return (clause.hasDeadline || clause.hasModal) && clause.hasEvent && clause.assertsFuture()
	}) && !s.is(ownPlan) && !s.is(wish) && !strings.HasSuffix(s.text, "?")
}

// definiteEvent is the falsifiability of an event that has no date.
const definiteEvent = 0.7

// falsifiability rises with what the sentence commits to: a time, and a measure or a definite event.
func (s sentence) falsifiability() float64 {
	hasOutcome := s.hasQuantity || s.hasEvent
	switch {
	case s.is(vague) && (!hasOutcome || !s.hasDeadline):
		return 0.2
	case s.hasDeadline && s.hasQuantity:
		return 1
	case s.hasDeadline && hasOutcome:
		return 0.9
	case s.hasDeadline, hasOutcome && (s.hasName || s.hasOpenTime || s.isForecast), s.hasQuantity && s.hasModal, s.hasName && (s.hasOpenTime || s.isForecast):
		return definiteEvent
	case hasOutcome:
		return 0.5
	}
	return 0.2
}

// guessClass classifies a claim with no model. People write bets with no verb of the future, as in
// "Copper above 12K", so the grammar is not asked whether a bet is a prediction.
func guessClass(claim string, isBet bool) (falsifiability float64, category string) {
	s := parseSentence(claim)
	switch falsifiability = s.falsifiability(); {
	case isBet:
		return max(falsifiability, definiteEvent), s.category()
	case !s.assertsFuture() && !s.concludesFuture():
		return 0, notPrediction
	case falsifiability < 0.5:
		return falsifiability, notPrediction
	}
	return falsifiability, s.category()
}

func (s sentence) category() string {
	for _, topic := range topics {
		if s.is(topic.words) {
			return topic.category
		}
	}
	return otherPrediction
}
