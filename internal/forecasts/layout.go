package forecasts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/timestamp"
)

// layout says how to read a file's rows. It is stored with them, so that a rebuild reads them alike.
type layout struct {
	// Separator is empty for JSON, and Width the number of a CSV's columns.
	Separator string `json:"separator,omitempty"`
	Width     int    `json:"width,omitempty"`

	Probability []*column       `json:"probability"`
	Outcome     *column         `json:"outcome"`
	Forecaster  *column         `json:"forecaster,omitempty"`
	Category    *column         `json:"category,omitempty"`
	Date        *column         `json:"date,omitempty"`
	DateOrder   timestamp.Order `json:"date_order,omitempty"`
	Scale       scale           `json:"scale,omitempty"`
}

type column struct {
	Name  string `json:"name"`
	Index int    `json:"index,omitempty"`
}

var nameSeparators = strings.NewReplacer(" ", "", "_", "", "-", "", "\u00a0", "")

// fold makes names equal that differ only in letter case or word separators.
func fold(name string) string { return nameSeparators.Replace(strings.ToLower(name)) }

// findColumns looks for the columns that the options name, and for the others by their usual names.
func findColumns(header []string, options Options) (l layout, err error) {
	find := func(flag, given string, isRequired bool) *column {
		name := cmp.Or(given, flag)
		var exact, alike []*column
		for i, heading := range header {
			if heading == name {
				exact = append(exact, &column{heading, i})
			} else if fold(heading) == fold(name) {
				alike = append(alike, &column{heading, i})
			}
		}
		if exact == nil {
			exact = alike
		}
		switch {
		case len(exact) == 1 && given == "":
			return &column{flag, exact[0].Index}
		case len(exact) == 1:
			return exact[0]
		case err != nil:
		case len(exact) > 1:
			err = fmt.Errorf("%d columns are named %q; rename all but one", len(exact), name)
		case isRequired || given != "":
			err = fmt.Errorf("no column is named %q; the columns are %s. Point at the right one with --%s COLUMN",
				name, render.Shorten(strings.Join(header, ", "), 500), flag)
		}
		return nil
	}
	if len(options.Probability) == 0 {
		options.Probability = []string{""}
	}
	for _, name := range options.Probability {
		found := find("probability", name, true)
		if found != nil && !slices.ContainsFunc(l.Probability, func(c *column) bool { return *c == *found }) {
			l.Probability = append(l.Probability, found)
		}
	}
	l.Outcome = find("outcome", options.Outcome, true)
	if len(l.Probability) == 1 { // in a wide table, each column is a forecaster
		l.Forecaster = find("forecaster", options.Forecaster, false)
	}
	l.Category, l.Date, l.DateOrder = find("category", options.Category, false), find("date", options.Date, false), ingest.Value(options.DateOrder)
	return l, err
}

// cells splits a row, and returns what reads its trimmed cells. An absent column reads as empty.
func (l layout) cells(raw string) (func(*column) string, error) {
	if l.Separator == "" {
		return l.jsonCells(raw)
	}
	return l.csvCells(raw)
}

// findDateOrder lets the whole column say whether its dates put the day or the month first.
func (l layout) findDateOrder(path string, rows records) (order timestamp.Order, err error) {
	var doubt error
	for record, err := range rows {
		if err != nil {
			return order, err
		}
		cell, err := l.cells(record.Raw)
		if err != nil {
			continue // decoding sets the row aside
		}
		date, err := timestamp.ParseDate(cell(l.Date), timestamp.Unknown)
		if _, isAmbiguous := errors.AsType[*timestamp.AmbiguousError](err); isAmbiguous && doubt == nil {
			doubt = fmt.Errorf("%s:%d: %w; say which with --date-order dmy or --date-order mdy", path, record.Line, err)
		}
		if order = cmp.Or(order, date.Order); date.Order != timestamp.Unknown && date.Order != order {
			return order, fmt.Errorf("%s:%d: %q has its day and month the other way round from the dates above; "+
				"mend it, or say which is right with --date-order", path, record.Line, cell(l.Date))
		}
	}
	if order == timestamp.Unknown {
		return order, doubt
	}
	return order, nil
}

const rowsSampled = 1000

// findScale doubts a file whose first numbers are mostly too large for probabilities.
func (l layout) findScale(rows records) scale {
	large, small, seen := 0, 0, 0
	for record, err := range rows {
		if seen++; err != nil || seen > rowsSampled {
			break
		}
		cell, err := l.cells(record.Raw)
		for i := 0; err == nil && i < len(l.Probability); i++ {
			if number, ok := parseNumber(cell(l.Probability[i])); ok && number > 1 && number <= 100 {
				large++
			} else if ok && number > 0 && number < 1 {
				small++
			}
		}
	}
	if large > max(1, small) {
		return doubtful
	}
	return fractions
}
