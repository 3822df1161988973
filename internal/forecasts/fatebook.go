package forecasts

import "slices"

const fatebookProbability = "Forecast (scale = 0-1)"

// withFatebook fills in the options that were not given, if the header is that of an export from fatebook.io.
func withFatebook(header []string, o Options) Options {
	if len(o.Probability) > 0 || !hasHeading(header, fatebookProbability) {
		return o
	}
	fill := func(option *names, headings ...string) {
		if *option == nil {
			*option = slices.DeleteFunc(headings, func(heading string) bool { return !hasHeading(header, heading) })
		}
	}
	o.Probability = []string{fatebookProbability}
	fill(&o.Outcome, "Resolution")
	fill(&o.Forecaster, "Forecast created by")
	fill(&o.Category, "Question tags")
	fill(&o.Date, "Forecast created at")
	// The export has no id, and people ask a question of the same title again and again.
	fill(&o.Question, "Question title", "Multiple choice option", "Question created at")
	return o
}
