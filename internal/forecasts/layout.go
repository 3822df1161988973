package forecasts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/timestamp"
)

// layout says how to read a file's rows. It is stored with them, so that a rebuild reads them alike.
type layout struct {
	// Separator is empty for JSON. Width is the number of a CSV's columns, of which the last Unnamed have no heading.
	Separator string `json:"separator,omitempty"`
	Width     int    `json:"width,omitempty"`
	Unnamed   int    `json:"unnamed,omitempty"`
	// IsUnpadded says that rows do not usually run past the header, so even an empty extra cell means that others have shifted.
	IsUnpadded bool `json:"is_unpadded,omitempty"`

	Probability []*column `json:"probability"`
	// Outcome serves every probability, unless each has its own among Paired.
	Outcome    *column   `json:"outcome"`
	Paired     []*column `json:"paired,omitempty"`
	Forecaster *column   `json:"forecaster,omitempty"`
	Category   *column   `json:"category,omitempty"`
	Date       *column   `json:"date,omitempty"`
	Question   []*column `json:"question,omitempty"`

	DateOrder timestamp.Order `json:"date_order,omitempty"`
	Scale     scale           `json:"scale,omitempty"`
	Coding    coding          `json:"coding,omitzero"`
}

type column struct {
	Name  string `json:"name"`
	Index int    `json:"index,omitempty"`
	// IsSigned is true for outcomes that are written 1 and -1.
	IsSigned bool `json:"is_signed,omitempty"`
}

func (l *layout) outcomes() []*column {
	if l.Paired != nil {
		return l.Paired
	}
	return []*column{l.Outcome}
}

// columns lists those that are read.
func (l *layout) columns() []*column {
	all := slices.Concat(l.Probability, l.outcomes(), l.Question, []*column{l.Forecaster, l.Category, l.Date})
	return slices.DeleteFunc(all, func(c *column) bool { return c == nil })
}

// fold makes names equal that differ only in letter case or word separators.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '_' || r == '-' || r == '\u00a0' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// findColumns looks for the columns that the options name, and for the others by their usual names.
func findColumns(header []string, options Options) (layout, error) {
	options = withFatebook(header, options)
	l := layout{DateOrder: ingest.Value(options.DateOrder), Coding: options.coding()}
	if ingest.Value(options.Percent) {
		l.Scale = percentages
	}
	search := columnSearch{header: header}
	search.forecasts(&l, options)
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

// cells is one row: a list from a CSV, or an object's members.
type cells struct {
	list    []string
	members members
}

// at returns a trimmed cell. An absent column reads as empty.
func (row cells) at(c *column) string {
	switch {
	case c == nil:
	case row.members != nil:
		return strings.TrimSpace(row.members.at(c.Name).String())
	case c.Index < len(row.list):
		return row.list[c.Index]
	}
	return ""
}

const longestCell = 64 << 10

// split cuts a row into cells, and checks that those which are read are text of a sane length.
func (l *layout) split(raw string) (row cells, err error) {
	if l.Separator == "" {
		row, err = l.jsonCells(raw)
	} else {
		row, err = l.csvCells(raw)
	}
	if err != nil || len(raw) <= longestCell && utf8.ValidString(raw) {
		return row, err
	}
	for _, c := range l.columns() {
		if cell := row.at(c); len(cell) > longestCell {
			return row, fmt.Errorf("%s is longer than %d KiB; shorten it", c.Name, longestCell>>10)
		} else if !utf8.ValidString(cell) {
			return row, errNotUTF8
		}
	}
	return row, nil
}
