package takes

import (
	"regexp"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes/page"
	"github.com/calib/calib/internal/timestamp"
)

// statedDeadline finds "by 2040", "before March 2027", "by the end of Q3 2026" and the like.
// Its groups are the preposition, a part of the year, a day or month, and the year.
var statedDeadline = regexp.MustCompile(`(?i)\b(by|before|no later than) (?:the )?(?:(?:end|close) of |year[- ]end )?` +
	`(?:(mid|early|late|start of|beginning of|[qh][1-4])[- ]?(?:of )?|((?:\d\d?(?:st|nd|rd|th)? )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?(?: \d\d?(?:st|nd|rd|th)?)?,? ))?` +
	`(2[01]\d\d(?:-\d\d){0,2})(?:$|[^\w%,.-]|[,.](?:$|\D))`)

// lastMonths end the parts of a year.
var lastMonths = map[string]string{
	"start of": "01", "beginning of": "01", "early": "04", "mid": "07", "h1": "06", "q1": "03", "q2": "06", "q3": "09",
}

var bareYear = regexp.MustCompile(`^\d{4}$`)

// dueDate is the one that a take gives, or else the latest deadline in its claim. A year is over in December.
func dueDate(take Take) *string {
	if take.DueDate != nil {
		return new(wholeYear(*take.DueDate))
	} else if take.Kind == "fact" || !strings.Contains(take.Claim, " 2") && !strings.Contains(take.Claim, "-2") {
		return nil
	}
	latest := ""
	for _, match := range statedDeadline.FindAllStringSubmatch(page.PlainSpaces(take.Claim), -1) {
		latest = max(latest, deadlineIn(match))
	}
	// "By 2019 it had doubled, so it will again" sets no deadline.
	if since := ingest.Value(take.SinceDate); latest < since[:min(len(since), len(latest))] {
		return nil
	}
	return store.Null(latest)
}

func wholeYear(date string) string {
	if bareYear.MatchString(date) {
		return date + "-12"
	}
	return date
}

func deadlineIn(match []string) string {
	whole, preposition, part, day, year := strings.ToLower(match[0]), strings.ToLower(match[1]), strings.ToLower(match[2]), match[3], match[4]
	if month := lastMonths[part]; month != "" {
		year += "-" + month
	} else if day == "" {
		year = wholeYear(year)
	}
	date, err := timestamp.ParseDate(strings.NewReplacer(".", "", "Sept ", "Sep ").Replace(day)+year, timestamp.Unknown)
	switch {
	case err != nil:
		return ""
	case preposition != "before" || part != "" || !date.IsMonth || strings.Contains(whole, "end "):
	case day == "" && bareYear.MatchString(match[4]):
		date.Time = date.AddDate(-1, 0, 0)
	default:
		date.Time = date.AddDate(0, -1, 0)
	}
	return date.String()
}
