package cli

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/timestamp"
)

// period is a year, a month, a quarter, a day or an instant. Its end is the first moment after it.
type period struct {
	start, end time.Time
	// ago holds a count and its unit until the clock is known.
	ago []string
}

var (
	agoForm     = regexp.MustCompile(`^(?i)(\d{1,4}) ?([dwmy])$`)
	quarterForm = regexp.MustCompile(`^(?i)(\d{4})-?Q([1-4])$`)
)

// resolvePeriods turns each flag such as --since 90d into an instant, and refuses a span that ends before it starts.
func resolvePeriods(parsed *kong.Context, now time.Time) error {
	periods := map[string]period{}
	for _, flag := range parsed.Flags() {
		if p, ok := flag.Target.Addr().Interface().(*period); ok {
			p.countBack(now)
			periods[flag.Name] = *p
		}
	}
	if end := periods["until"].end; !end.IsZero() && !periods["since"].start.Before(end) {
		return usageErrorf("--since lies after --until, so nothing is selected; swap them")
	}
	return nil
}

func (p period) isGiven() bool { return !p.start.IsZero() || p.ago != nil }

func (p *period) countBack(now time.Time) {
	if p.ago != nil {
		n, _ := strconv.Atoi(p.ago[0]) // it is digits
		back := map[string][3]int{"y": {n, 0, 0}, "m": {0, n, 0}, "w": {0, 0, 7 * n}, "d": {0, 0, n}}[strings.ToLower(p.ago[1])]
		p.start = now.UTC().AddDate(-back[0], -back[1], -back[2])
		p.end = p.start.Add(time.Microsecond)
	}
}

func (p *period) Decode(ctx *kong.DecodeContext) error {
	var text string
	if err := ctx.Scan.PopValueInto("date", &text); err != nil {
		return err
	}
	if match := agoForm.FindStringSubmatch(text); match != nil {
		p.ago = match[1:]
		return nil
	}
	if year, err := time.Parse("2006", text); err == nil {
		p.start, p.end = year, year.AddDate(1, 0, 0)
		return nil
	}
	if match := quarterForm.FindStringSubmatch(text); match != nil {
		year, err := time.Parse("2006", match[1])
		p.start = year.AddDate(0, 3*int(match[2][0]-'1'), 0)
		p.end = p.start.AddDate(0, 3, 0)
		return err
	}
	date, err := timestamp.ParseDate(text, timestamp.Unknown)
	switch p.start = date.Time; {
	case date.IsMonth:
		p.start = date.AddDate(0, 0, 1-date.Day())
		p.end = p.start.AddDate(0, 1, 0)
	case strings.Contains(text, ":"):
		p.end = p.start.Add(time.Microsecond)
	default:
		p.end = p.start.Add(timestamp.Day)
	}
	return err
}
