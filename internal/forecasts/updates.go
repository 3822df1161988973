package forecasts

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/timestamp"
)

// sample is a file's first rows, which are enough for a hint.
type sample struct {
	rows []cells
	size int
}

func (s *sample) add(row cells, size int) {
	const mostRows, mostBytes = 10_000, 2 << 20
	if s.size += size; len(s.rows) < mostRows && s.size <= mostBytes {
		s.rows = append(s.rows, row)
	}
}

var questionHeading = regexp.MustCompile(`^(?:question|market|contract|race|event)(?:id|title|text|name|slug)?$`)

// hintAtUpdates speaks up if rows look like updates that would each be counted, or be put in the wrong order.
func (t *table) hintAtUpdates(rows []cells) string {
	var named, texts, dates []*column
	read := t.columns()
	for i, heading := range t.header[:min(len(t.header), mostKeys)] {
		c := &column{Name: heading, Index: i}
		if slices.ContainsFunc(read, func(other *column) bool { return other.Index == i }) {
			continue
		}
		switch cell, varies := firstCell(rows, c); {
		case questionHeading.MatchString(fold(heading)):
			named = append(named, c)
		case !varies:
		case isDate(cell):
			dates = append(dates, c)
		case isName(cell):
			texts = append(texts, c)
		}
	}
	if t.Question != nil {
		if t.Date != nil || dates == nil || t.repeatsOf(rows, t.Question).repeats == 0 {
			return ""
		}
		return fmt.Sprintf("a row further down is taken for a later update. To go by %s instead, add --date COLUMN", headings(dates, " or "))
	}
	for _, c := range named {
		if r := t.repeatsOf(rows, []*column{c}); r.repeats > 0 && 10*r.changes <= r.repeats {
			return r.hint(c.Name, render.ShellQuote(c.Name))
		}
	}
	if key := slices.Concat(named, texts); key != nil {
		if r := t.repeatsOf(rows, key); r.areUpdates() {
			return r.hint(headings(key, ", "), "COLUMN for each column that tells questions apart")
		}
	}
	return ""
}

// firstCell returns a column's first cell that holds anything, and whether another differs from it.
func firstCell(rows []cells, c *column) (first string, varies bool) {
	for _, row := range rows {
		switch cell := row.at(c); {
		case isMissing(cell):
		case first == "":
			first = cell
		case cell != first:
			return first, true
		}
	}
	return first, false
}

// isName is false for a number, and for a JSON object or array.
func isName(cell string) bool {
	_, isNumber := parseNumber(strings.TrimSuffix(cell, "%"))
	return !isNumber && !strings.HasPrefix(cell, "{") && !strings.HasPrefix(cell, "[")
}

func isDate(cell string) bool {
	_, err := parseDate(cell, timestamp.Unknown)
	_, isAmbiguous := errors.AsType[*timestamp.AmbiguousError](err)
	return err == nil || isAmbiguous
}

func headings(columns []*column, conjunction string) string {
	var names []string
	for _, c := range columns {
		names = append(names, c.Name)
	}
	return render.Shorten(strings.Join(names, conjunction), 200)
}

// repetition counts the resolved rows that have the forecaster and key of an earlier one, and how often the outcome then changes.
type repetition struct{ rows, yeses, repeats, changes int }

func (t *table) repeatsOf(rows []cells, key []*column) (r repetition) {
	keyed, outcome := layout{Question: key}, t.outcomes()[0]
	last := map[[2]string]meaning{}
	for _, row := range rows {
		question, read := keyed.question(row), t.meaningOf(row, outcome)
		if question == nil || read != yes && read != no {
			continue
		}
		if r.rows++; read == yes {
			r.yeses++
		}
		asked := [2]string{row.at(t.Forecaster), *question}
		if earlier, isRepeat := last[asked]; isRepeat {
			if r.repeats++; earlier != read {
				r.changes++
			}
		}
		last[asked] = read
	}
	return r
}

// areUpdates tells updates from rematches: their outcome changes far less often than it would by chance.
func (r repetition) areUpdates() bool {
	const fewestQuestions, fewestByChance = 3, 3
	share := float64(r.yeses) / float64(max(r.rows, 1))
	byChance := 2 * share * (1 - share) * float64(r.repeats)
	return 3*r.repeats >= r.rows && r.rows-r.repeats >= fewestQuestions && byChance >= fewestByChance && float64(10*r.changes) <= byChance
}

func (r repetition) hint(key, argument string) string {
	return fmt.Sprintf("%d of the first %d resolved rows repeat an earlier row's %s. If they are updates, counting each makes the "+
		"interval too narrow; to count a question once, add --question %s", r.repeats, r.rows, key, argument)
}
