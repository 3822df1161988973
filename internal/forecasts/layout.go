package forecasts

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/timestamp"
)

// layout says how to read a file's rows. It is stored with them, so that a rebuild reads them alike.
type layout struct {
	// Separator is empty for JSON. Width is the number of a CSV's columns, of which a row may lack the last Unnamed.
	Separator string `json:"separator,omitempty"`
	Width     int    `json:"width,omitempty"`
	Unnamed   int    `json:"unnamed,omitempty"`
	// IsUnpadded says that rows do not usually run past the header, so even an empty extra cell means that others have shifted.
	IsUnpadded bool `json:"is_unpadded,omitempty"`

	Probability []*column `json:"probability"`
	// Outcome serves every probability, unless each has its own among Paired.
	Outcome *column   `json:"outcome"`
	Paired  []*column `json:"paired,omitempty"`
	// Answer, if set, is what the probability is the confidence in. It came true if Outcome, the true label, agrees.
	Answer     *column   `json:"answer,omitempty"`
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
	// IsAttached is true for one that comes from another file.
	IsAttached bool `json:"is_attached,omitempty"`
}

func (l *layout) outcomes() []*column {
	if l.Paired != nil {
		return l.Paired
	}
	return []*column{l.Outcome}
}

// hasForecast is false for a row with no probability. Its outcome may be anything, such as a number that was asked for.
func hasForecast(row cells, probabilities ...*column) bool {
	return slices.ContainsFunc(probabilities, func(c *column) bool { return !isMissing(row.at(c)) })
}

// columns lists those that are read.
func (l *layout) columns() []*column {
	all := slices.Concat(l.Probability, l.outcomes(), l.Question, []*column{l.Answer, l.Forecaster, l.Category, l.Date})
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

// cells is one row: a list from a CSV, or an object's members.
type cells struct {
	list     []string
	members  members
	attached string
}

// at returns a trimmed cell. An absent column reads as empty.
func (row cells) at(c *column) string {
	switch {
	case c == nil:
	case c.IsAttached:
		return row.attached
	case row.members != nil:
		return strings.TrimSpace(row.members.at(c.Name).String())
	case c.Index < len(row.list):
		return row.list[c.Index]
	}
	return ""
}

const longestCell = 64 << 10

// split cuts a row into cells, and checks that those which are read are text of a sane length.
func (l *layout) split(record ingest.Record) (row cells, err error) {
	raw := record.Raw
	if l.Separator == "" {
		row, err = l.jsonCells(raw)
	} else {
		row, err = l.csvCells(raw)
	}
	if row.attached = record.Attachment; err != nil || len(raw) <= longestCell && utf8.ValidString(raw) {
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
