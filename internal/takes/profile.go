package takes

import (
	"context"
	"fmt"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Remark is one sentence of a profile.
type Remark struct{ Topic, Text string }

type record struct {
	Name                                         string
	Resolved, Correct, Decided, Partial, Pending int
	CallsAgainst, RightCalls                     int
	Accuracy, MeanWeight, MeanConfidence         *float64
	Reliability, Bias                            *string
	MonthsEarly, Timed                           int
	// Fewest is how many results it takes to say anything.
	Fewest int
}

// Profile says in plain sentences how the selected holders have fared. With too few graded takes it says only that.
func Profile(ctx context.Context, db *store.DB, who string) ([]Remark, error) {
	var records []record
	for _, by := range []string{"all", "category"} {
		err := groupedBy(ctx, db, by, func() error {
			rows, err := store.Select[record](ctx, db, queries.SQL("take_profile"))
			records = append(records, rows...)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	overall, categories := records[0], records[1:]
	if overall.Resolved < overall.Fewest || overall.Decided == 0 {
		return []Remark{{"overall", overall.whyNoProfile(who)}}, nil
	}
	remarks := []Remark{{"overall", overall.sentence(who)}}
	for _, category := range categories {
		if category.Decided > 0 && (len(categories) > 1 || category.Name != "uncategorized") {
			remarks = append(remarks, Remark{category.Name, category.sentence(category.Name)})
		}
	}
	for _, category := range categories {
		if category.Timed > 0 {
			remarks = append(remarks, Remark{category.Name, category.timing()})
		}
	}
	return remarks, nil
}

func (r record) whyNoProfile(who string) string {
	text := fmt.Sprintf("%s: %s resolved, too few for a profile, which needs %d.", who, render.Count(r.Resolved, "take"), r.Fewest)
	if r.Resolved >= r.Fewest {
		text = fmt.Sprintf("%s: all %d resolved takes are partial, and a profile needs some that are right or wrong.", who, r.Resolved)
	}
	if r.Pending > 0 {
		return text + fmt.Sprintf(" Grade the %d pending with `calib takes grade`.", r.Pending)
	}
	return text + " None is pending; `calib takes list` shows the takes and their holders."
}

func (r record) sentence(subject string) string {
	text := fmt.Sprintf("%s: said %.0f%% on average, and %.0f%% came true (%d of %d)", subject, 100**r.MeanWeight, 100**r.Accuracy, r.Correct, r.Decided)
	if r.Partial > 0 {
		text += fmt.Sprintf(", with %d more partly true", r.Partial)
	}
	if r.Decided < r.Fewest {
		return text + "; too few to tell."
	}
	// With calls on both sides of 50% the averages above cancel out, and say little of skill.
	if r.CallsAgainst > 0 {
		text += fmt.Sprintf("; leaned the right way on %d, at %.0f%% sure", r.RightCalls, 100**r.MeanConfidence)
	}
	for _, finding := range []*string{r.Reliability, r.Bias} {
		if finding != nil {
			text += "; " + *finding
		}
	}
	return text + "."
}

func (r record) timing() string {
	months, direction := r.MonthsEarly, "early"
	if months < 0 {
		months, direction = -months, "late"
	}
	return fmt.Sprintf("%s calls: about %s %s (%d takes).", r.Name, render.Count(months, "month"), direction, r.Timed)
}
