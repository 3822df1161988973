package timestamp

import (
	"testing"
	"time"
)

func TestParseReadsInstants(t *testing.T) {
	for text, want := range map[string]string{
		"2026-03-14":                     "2026-03-14T00:00:00Z",
		"2026-03-14T09:30":               "2026-03-14T09:30:00Z",
		"2026-03-14 09:30:00":            "2026-03-14T09:30:00Z",
		" 2026-03-14t09:30:00z ":         "2026-03-14T09:30:00Z",
		"2026-03-14 09:30:00 UTC":        "2026-03-14T09:30:00Z",
		"2026-03-14T09:30:00.000001Z":    "2026-03-14T09:30:00.000001Z",
		"2026-03-14 09:30:00.25 +0530":   "2026-03-14T04:00:00.25Z",
		"2026-03-14T23:30:00-08":         "2026-03-15T07:30:00Z",
		"2024-02-29T00:00:00+01:00":      "2024-02-28T23:00:00Z",
		"1969-12-31T23:59:59.999999999Z": "1969-12-31T23:59:59.999999999Z",
	} {
		if got, err := Parse(text); err != nil || got.UTC().Format(time.RFC3339Nano) != want {
			t.Errorf("%q: got %v (%v), want %s", text, got, err, want)
		}
	}
}

func TestParseRefusesWhatIsNoInstant(t *testing.T) {
	for _, text := range []string{"", "yesterday", "1773480600", "2026-03", "2026-02-31", "2026-03-14T25:00:00Z", "03/14/2026", "2026-03-14T09:30:00Zx"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestParseDateNeverGuessesTheOrder(t *testing.T) {
	const refused = ""
	for _, c := range []struct {
		text  string
		order Order
		want  string
	}{
		{"03/04/2026", Unknown, refused},
		{"03/04/2026", DayFirst, "2026-04-03"},
		{"03/04/2026", MonthFirst, "2026-03-04"},
		{"04/04/2026", Unknown, "2026-04-04"},
		{"14.3.26", Unknown, "2026-03-14"},
		{"3/14/2026 9:30 PM", Unknown, "2026-03-14"},
		{"14/03/2026", MonthFirst, refused},
		{"31/02/2026", DayFirst, refused},
		{"March 14th, 2026", Unknown, "2026-03-14"},
		{"14-Mar-26", Unknown, "2026-03-14"},
		{"20260314", Unknown, "2026-03-14"},
		{"Mar 2026", Unknown, "2026-03"},
	} {
		date, err := ParseDate(c.text, c.order)
		got := date.String()
		if err != nil {
			got = refused
		}
		if got != c.want {
			t.Errorf("%q as %q: got %q (%v), want %q", c.text, c.order, got, err, c.want)
		}
	}
}

func TestParseDateNeedsNoZeroPadding(t *testing.T) {
	for text, want := range map[string]string{
		"2026-03-04 09:05:7":       "2026-03-04T09:05:07Z",
		"2026-3-4 9:5":             "2026-03-04T09:05:00Z",
		"2026-3-4T9:05:7.25+02:00": "2026-03-04T07:05:07Z",
		"3/14/2026 9:5:7 pm":       "2026-03-14T21:05:07Z",
	} {
		if got, err := ParseDate(text, Unknown); err != nil || Format(got.Time) != want {
			t.Errorf("%q: got %v (%v), want %s", text, got.Time, err, want)
		}
	}
}

func TestFormatWritesWholeSecondsInUTC(t *testing.T) {
	local := time.Date(2026, 3, 14, 1, 30, 0, 999, time.FixedZone("", 2*3600))
	if got, want := Format(local), "2026-03-13T23:30:00Z"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
