// Package timestamp reads and writes times. A time with no zone is UTC.
package timestamp

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

// Day is always 86,400 seconds.
const Day = 24 * time.Hour

// Format writes a time as calib always does.
func Format(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05Z") }

var (
	zones           = []string{"Z07:00", "Z0700", "Z07", ""}
	isoLayouts      = combine([]string{"2006-01-02T"}, []string{"15:04:05", "15:04"}, zones)
	unpaddedLayouts = combine([]string{"2006-1-2T"}, []string{"15:4:5", "15:4"}, zones)
)

// Parse reads ISO 8601: a date, then optionally T or a space, a time and a zone.
func Parse(text string) (time.Time, error) { return parseISO(text, isoLayouts) }

func parseISO(text string, layouts []string) (time.Time, error) {
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return t, nil
	}
	tidy := strings.Replace(strings.ToUpper(strings.TrimSpace(text)), " ", "T", 1)
	tidy = strings.ReplaceAll(strings.TrimSuffix(tidy, "UTC"), " ", "")
	if len(tidy) == len(time.DateOnly) {
		tidy += "T00:00"
	}
	if t, ok := parseAny(layouts, tidy); ok {
		return t, nil
	}
	return time.Time{}, fmt.Errorf("%q is not a time such as 2026-03-14 or 2026-03-14T09:30:00Z", text)
}

// Order says how to read a date whose first two numbers could each be the month.
type Order string

// The orders. Unknown reads only dates that are the same, or valid, one way alone.
const (
	Unknown    Order = ""
	DayFirst   Order = "dmy"
	MonthFirst Order = "mdy"
)

// AmbiguousError reports a date that reads differently day first and month first.
type AmbiguousError struct{ Text string }

func (e *AmbiguousError) Error() string {
	return fmt.Sprintf("date %q could be day first or month first", e.Text)
}

var (
	clocks       = []string{"", " 15:4:5", " 15:4", " 3:4:5 PM", " 3:4 PM", " 3:4:5 pm", " 3:4 pm", " 15:4:5 -0700", " 15:4:5 GMT", " 15:4:5 UTC"}
	plainLayouts = combine([]string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102",
		"2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2-Jan-2006", "2-Jan-06",
		"Mon 2 Jan 2006", "Mon Jan 2 2006", "Monday January 2 2006", "Monday 2 January 2006",
	}, clocks)
	monthLayouts = []string{"2006-1", "2006/1", "1/2006", "Jan 2006", "January 2006"}
	orderLayouts = map[Order][]string{
		DayFirst:   combine([]string{"2/1/2006", "2.1.2006", "2-1-2006", "2/1/06", "2.1.06"}, clocks),
		MonthFirst: combine([]string{"1/2/2006", "1.2.2006", "1-2-2006", "1/2/06", "1.2.06"}, clocks),
	}
	numericDate = regexp.MustCompile(`^\d\d?[-/.]\d\d?[-/.]\d\d`)
	ornaments   = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b|,`)
)

// Date is a date as a person wrote it.
type Date struct {
	time.Time
	// IsMonth is true when no day was given; the time is then the 15th.
	IsMonth bool
	// Order is the order that the spelling proves, if it proves one.
	Order Order
}

// String gives YYYY-MM-DD, or YYYY-MM for a month.
func (d Date) String() string {
	if d.IsMonth {
		return d.UTC().Format("2006-01")
	}
	return d.UTC().Format(time.DateOnly)
}

// ParseDate reads ISO 8601 and the other spellings that people and spreadsheets use.
func ParseDate(text string, order Order) (Date, error) {
	const longest = 100 // trying every layout on a long text is slow
	tidy := strings.TrimSpace(text)
	if tidy == "" || len(tidy) > longest {
		return Date{}, notADate(text)
	}
	if t, err := time.Parse(time.DateOnly, tidy); err == nil {
		return Date{Time: t}, nil
	}
	if t, err := time.Parse("2006-01", tidy); err == nil {
		return midMonth(t), nil
	}
	if NeedsOrder(tidy) {
		return parseNumeric(strings.ReplaceAll(tidy, ",", ""), order)
	}
	if t, err := parseISO(tidy, unpaddedLayouts); err == nil {
		return Date{Time: t}, nil
	}
	tidy = ornaments.ReplaceAllString(tidy, "$1")
	if t, ok := parseAny(plainLayouts, tidy); ok {
		return Date{Time: t}, nil
	}
	if t, ok := parseAny(monthLayouts, tidy); ok {
		return midMonth(t), nil
	}
	return Date{}, notADate(text)
}

// NeedsOrder reports whether a date starts with its day and month as numbers, whose Order must be known.
func NeedsOrder(text string) bool { return numericDate.MatchString(text) }

func midMonth(first time.Time) Date { return Date{Time: first.AddDate(0, 0, 14), IsMonth: true} }

func notADate(text string) error { return fmt.Errorf("%.100q is not a date such as 2026-03-14", text) }

func parseNumeric(text string, order Order) (Date, error) {
	dayFirst, canBeDayFirst := parseAny(orderLayouts[DayFirst], text)
	monthFirst, canBeMonthFirst := parseAny(orderLayouts[MonthFirst], text)
	switch {
	case canBeDayFirst && canBeMonthFirst && dayFirst.Equal(monthFirst):
		return Date{Time: dayFirst}, nil
	case canBeDayFirst && canBeMonthFirst && order == Unknown:
		return Date{}, &AmbiguousError{text}
	case canBeDayFirst && order != MonthFirst:
		return Date{Time: dayFirst, Order: DayFirst}, nil
	case canBeMonthFirst && order != DayFirst:
		return Date{Time: monthFirst, Order: MonthFirst}, nil
	}
	return Date{}, notADate(text)
}

func parseAny(layouts []string, text string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// combine joins one choice from each part, in every way.
func combine(parts ...[]string) []string {
	layouts := []string{""}
	for _, part := range parts {
		var longer []string
		for _, choice := range part {
			for _, start := range layouts {
				longer = append(longer, start+choice)
			}
		}
		layouts = longer
	}
	return layouts
}
