package forecasts

import (
	"slices"
	"strings"
)

// presets fill in the options that were not given, if they know the header.
var presets = []func(knownHeader, *Options){fatebook, metaculus, classifierLog}

type knownHeader []string

func (h knownHeader) has(headings ...string) bool { return len(h.among(headings)) == len(headings) }

// among returns those of the headings that the header has.
func (h knownHeader) among(headings []string) []string {
	return slices.DeleteFunc(slices.Clone(headings), func(heading string) bool { return !hasHeading(h, heading) })
}

func (h knownHeader) fill(option *names, headings ...string) {
	if *option == nil {
		*option = h.among(headings)
	}
}

const fatebookProbability = "Forecast (scale = 0-1)"

// fatebook knows an export from fatebook.io.
func fatebook(h knownHeader, o *Options) {
	if len(o.Probability) > 0 || !h.has(fatebookProbability) {
		return
	}
	o.Probability = []string{fatebookProbability}
	h.fill(&o.Outcome, "Resolution")
	h.fill(&o.Forecaster, "Forecast created by")
	h.fill(&o.Category, "Question tags")
	h.fill(&o.Date, "Forecast created at")
	// The export has no id, and people ask a question of the same title again and again.
	h.fill(&o.Question, "Question title", "Multiple choice option", "Question created at")
}

// metaculus knows an export from metaculus.com.
func metaculus(h knownHeader, o *Options) {
	if len(o.Probability) > 0 || h.has("probability") || !h.has(metaculusQuestion, metaculusProbability) {
		return
	}
	o.Probability = []string{metaculusProbability}
	h.fill(&o.Outcome, metaculusOutcome)
	h.fill(&o.Forecaster, "Forecaster Username", "Forecaster (Anonymized)")
	h.fill(&o.Date, "Start Time")
	h.fill(&o.Question, metaculusQuestion)
}

var (
	// "probability" and "score" are not among these, since in a log of two classes they are usually those of class 1.
	confidenceHeadings = strings.Fields("confidence conf confidence_score max_prob max_probability top_prob")
	labelHeadings      = strings.Fields("true_label label y_true true_class target gold gold_label ground_truth truth actual expected correct_answer")
	answerHeadings     = strings.Fields("pred_label predicted_label y_pred pred_class predicted_class prediction predicted pred model_answer answer")
)

// classifierLog knows a table of answers with a confidence in each, and either the true label or whether the answer was right.
func classifierLog(h knownHeader, o *Options) {
	// Beside an answer, "outcome" may be the true label, or whether the answer was right.
	isDoubtful := h.has("outcome") && len(h.among(answerHeadings)) > 0 && len(o.Answer) == 0
	if len(o.Probability) == 0 && !h.has("probability") && !isDoubtful {
		if confidences := h.among(confidenceHeadings); len(confidences) == 1 {
			o.Probability = confidences
			h.fill(&o.Forecaster, "forecaster", "model")
		}
	}
	if len(o.Probability) != 1 || len(o.Outcome) > 0 || h.has("outcome") {
		return
	}
	switch pair := h.among(slices.Concat(labelHeadings, answerHeadings)); {
	case len(o.Answer) > 0:
		h.fill(&o.Outcome, slices.DeleteFunc(pair, func(heading string) bool { return hasHeading(o.Answer, heading) })...)
	case len(h.among([]string{"correct", "is_correct"})) == 1:
		h.fill(&o.Outcome, "correct", "is_correct")
	case len(pair) == 2 && slices.Contains(answerHeadings, pair[1]):
		if pair[1] == "answer" && slices.Contains(answerHeadings, pair[0]) {
			slices.Reverse(pair) // beside a prediction, "answer" is the truth
		}
		o.Outcome, o.Answer = pair[:1], pair[1:]
	}
}
