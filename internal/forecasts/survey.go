package forecasts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/timestamp"
)

// survey gathers what no single row can tell.
type survey struct {
	*table
	outcomes []*outcomeTally
	labels   labelTally
	sides    sideTally
	dates    dateTally
	sample   sample

	// unforecast counts the rows with no probability.
	seen, padded, unforecast int
	// large and small count the probabilities above and below 1.
	large, small int
	// damagedLine is the first that is not UTF-8.
	damagedLine int64
}

// survey reads every row to complete the layout, and refuses a file of which only a biased part could be scored.
func (t *table) survey() (hints []string, err error) {
	s := survey{table: t}
	for _, column := range t.outcomes() {
		if t.Answer == nil {
			s.outcomes = append(s.outcomes, &outcomeTally{column: column, coding: t.Coding, strays: map[string]int{}})
		}
	}
	for record, err := range t.rows {
		if err == nil {
			err = s.add(record)
		}
		if err != nil {
			return nil, err
		}
	}
	return s.conclude()
}

func (s *survey) add(record ingest.Record) error {
	line := record.Line
	row, err := s.split(record)
	if errors.Is(err, errNotUTF8) {
		if s.damagedLine != 0 {
			return fmt.Errorf("%s:%d: this line and line %d are %w", s.path, s.damagedLine, line, err)
		}
		s.damagedLine = line
	}
	if err != nil {
		return nil //nolint:nilerr // decoding sets the row aside
	}
	if s.seen++; len(row.list) > s.Width {
		s.padded++
	}
	if !hasForecast(row, s.Probability...) {
		s.unforecast++
		return nil
	}
	for _, column := range s.Probability {
		if number, ok := parseNumber(row.at(column)); ok && number > 1 && number <= 100 {
			s.large++
		} else if ok && number > 0 && number < 1 {
			s.small++
		}
	}
	for i, tally := range s.outcomes {
		if s.Paired == nil || hasForecast(row, s.Probability[i]) {
			tally.add(line, row.at(tally.column))
		}
	}
	if s.Answer != nil {
		s.labels.add(row.at(s.Outcome), row.at(s.Answer))
		if probability, err := parseProbability(row.at(s.Probability[0]), s.Scale); err == nil {
			s.sides.add(row.at(s.Answer), probability)
		}
	}
	s.sample.add(row, len(record.Raw))
	if s.Date != nil && s.DateOrder == timestamp.Unknown {
		return s.dates.add(s.path, line, row.at(s.Date))
	}
	return nil
}

func (s *survey) conclude() (hints []string, err error) {
	if s.dates.order == timestamp.Unknown && s.dates.doubt != nil {
		return nil, s.dates.doubt
	}
	if err := cmp.Or(s.labels.check(s.path, s.layout), s.sides.check(s.path, s.layout)); err != nil {
		return nil, err
	}
	if s.unforecast > 0 {
		hints = append(hints, fmt.Sprintf("rows with no probability are no forecasts, and are passed over: %d of %d", s.unforecast, s.seen))
	}
	s.DateOrder = cmp.Or(s.DateOrder, s.dates.order)
	s.IsUnpadded = s.padded > 0 && 2*s.padded <= s.seen
	if s.Scale == fractions && s.large > max(1, s.small) {
		s.Scale = doubtful
	}
	for _, tally := range s.outcomes {
		if err := tally.settle(s.path); err != nil {
			return nil, err
		}
		hints = append(hints, tally.hint())
	}
	hints = append(hints, s.hintAtUpdates(s.sample.rows))
	return slices.DeleteFunc(hints, func(hint string) bool { return hint == "" }), nil
}

// dateTally lets the whole column say whether its dates put the day or the month first.
type dateTally struct {
	order timestamp.Order
	doubt error
}

func (t *dateTally) add(path string, line int64, cell string) error {
	if !timestamp.NeedsOrder(cell) {
		return nil
	}
	date, err := timestamp.ParseDate(cell, timestamp.Unknown)
	if _, isAmbiguous := errors.AsType[*timestamp.AmbiguousError](err); isAmbiguous && t.doubt == nil {
		t.doubt = fmt.Errorf("%s:%d: %w; say which with --date-order dmy or --date-order mdy", path, line, err)
	}
	if t.order = cmp.Or(t.order, date.Order); date.Order != timestamp.Unknown && date.Order != t.order {
		return fmt.Errorf("%s:%d: %q has its day and month the other way round from the dates above; "+
			"mend it, or say which is right with --date-order", path, line, cell)
	}
	return nil
}
