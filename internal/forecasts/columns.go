package forecasts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
)

// findColumns looks for the columns that the options name, and for the others by their usual names.
func findColumns(header []string, options Options) (layout, error) {
	for _, preset := range presets {
		preset(header, &options)
	}
	l := layout{DateOrder: ingest.Value(options.DateOrder), Coding: options.coding()}
	if ingest.Value(options.Percent) {
		l.Scale = percentages
	}
	search := columnSearch{header: header}
	search.forecasts(&l, options)
	if given := cmp.Or(options.Answer...); given != "" {
		l.Answer = search.required("answer", given)
	}
	// In a wide table each column is a forecaster, so a column of names counts only if a flag points at it.
	if given := cmp.Or(options.Forecaster...); len(l.Probability) == 1 || given != "" {
		l.Forecaster = search.optional("forecaster", given)
	}
	l.Category, l.Date = search.optional("category", cmp.Or(options.Category...)), search.optional("date", cmp.Or(options.Date...))
	for _, name := range options.Question.distinct() {
		l.Question = append(l.Question, search.required("question", name))
	}
	return l, search.err
}

// columnSearch finds columns in a header, and keeps the first failure.
type columnSearch struct {
	header []string
	err    error
}

// forecasts finds the probabilities, and the outcome of each.
func (s *columnSearch) forecasts(l *layout, options Options) {
	probabilities, isPaired := options.Probability, len(options.Outcome.distinct()) > 1
	if len(probabilities) == 0 {
		probabilities = []string{""}
	}
	for i, name := range probabilities {
		found := s.required("probability", name)
		if found == nil {
			return
		}
		isRepeat := slices.ContainsFunc(l.Probability, func(c *column) bool { return *c == *found })
		if isPaired && (isRepeat || len(probabilities) != len(options.Outcome)) {
			s.err = fmt.Errorf("--outcome names %d columns, so name as many different ones with --probability", len(options.Outcome))
			return
		}
		if !isRepeat {
			l.Probability = append(l.Probability, found)
		}
		if isPaired {
			l.Paired = append(l.Paired, s.required("outcome", options.Outcome[i]))
		}
	}
	if !isPaired {
		l.Outcome = s.required("outcome", cmp.Or(options.Outcome...))
	}
}

func (s *columnSearch) required(flag, given string) *column {
	if s.err != nil {
		return nil
	}
	name := cmp.Or(given, flag)
	folded := fold(name)
	var exact, alike []int
	for i, heading := range s.header {
		if heading == name {
			exact = append(exact, i)
		} else if fold(heading) == folded {
			alike = append(alike, i)
		}
	}
	if exact == nil {
		exact = alike
	}
	switch {
	case len(exact) == 1 && given == "":
		return &column{Name: flag, Index: exact[0]}
	case len(exact) == 1:
		return &column{Name: s.header[exact[0]], Index: exact[0]}
	case len(exact) > 1:
		s.err = fmt.Errorf("%d columns are named %q; rename all but one", len(exact), name)
	default:
		s.err = fmt.Errorf("no column is named %q; the columns are %s. Point at the right one with --%s COLUMN",
			name, render.Shorten(strings.Join(s.header, ", "), 500), flag)
	}
	return nil
}

func (s *columnSearch) optional(flag, given string) *column {
	if s.err != nil || given == "" && !hasHeading(s.header, flag) {
		return nil
	}
	return s.required(flag, given)
}

func hasHeading(header []string, name string) bool {
	folded := fold(name)
	return slices.ContainsFunc(header, func(heading string) bool { return fold(heading) == folded })
}
