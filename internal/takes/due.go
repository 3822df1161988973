package takes

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes/page"
	"github.com/calib/calib/internal/timestamp"
)

// statedDeadline finds "by 2040", "before March 2027", "by the end of Q3 2026" and the like.
// Its groups are the preposition, a part of the year, a day or month, and the year.
var statedDeadline = regexp.MustCompile(`(?i)\b(by|before|no later than|in|during|until|through) (?:the )?(?:(?:end|close) of |year[- ]end )?` +
	`(?:(mid|early|late|start of|beginning of|[qh][1-4])[- ]?(?:of )?|((?:\d\d?(?:st|nd|rd|th)? )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?(?: \d\d?(?:st|nd|rd|th)?)?,? |\d\d?[/.]\d\d?[/.]))?` +
	`(2[01]\d\d(?:-\d\d){0,2})(?:$|[^\w%,.-]|[,.](?:$|\D))`)

var (
	// In "falls by 2100 points" the number is no year.
	amount = regexp.MustCompile(`(?i)\b(?:up|down|(?:fall|rise|grow|drop|climb|gain|increase|decrease|decline|shrink|win|lead)s?) by \d{4} (?:percent|people|\pL{3,}s)\b`)
	// A claim that is about this year may name a later one, such as that of a goal.
	relativeDeadline = regexp.MustCompile(`(?i)\b(?:this|next) (?:year|quarter|month|week)\b`)
)

// lastMonths end the parts of a year.
var lastMonths = map[string]string{
	"start of": "01", "beginning of": "01", "early": "04", "mid": "07", "h1": "06", "q1": "03", "q2": "06", "q3": "09",
}

var (
	bareYear   = regexp.MustCompile(`^\d{4}$`)
	plainMonth = strings.NewReplacer(". ", " ", "Sept ", "Sep ", "Sept. ", "Sep ")
)

// dueDate is the one that a take gives, or else the latest deadline in its claim. A year is over in December.
func dueDate(take Take) *string {
	if take.DueDate != nil {
		return new(wholeYear(*take.DueDate))
	} else if take.Kind == "fact" || !strings.Contains(take.Claim, "20") && !strings.Contains(take.Claim, "21") {
		return nil
	}
	claim, latest := amount.ReplaceAllString(page.PlainSpaces(take.Claim), ""), ""
	if relativeDeadline.MatchString(claim) {
		return nil
	}
	for _, match := range statedDeadline.FindAllStringSubmatch(claim, -1) {
		// "In 2010" may look back, which only the take's own date can rule out.
		mayLookBack := !slices.Contains([]string{"by", "before", "no later than"}, strings.ToLower(match[1]))
		if !mayLookBack || take.SinceDate != nil {
			latest = max(latest, deadlineIn(match))
		}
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
	date, err := timestamp.ParseDate(plainMonth.Replace(day)+year, timestamp.Unknown)
	if _, isAmbiguous := errors.AsType[*timestamp.AmbiguousError](err); isAmbiguous {
		return wholeYear(year)
	}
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
