package history

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Split is a row of change_split: a repository's changes before and after some time.
type Split struct {
	Repo, SplitAt                         string
	SettledBefore, SettledAfter           int
	RateBefore, RateAfter                 *float64
	Ratio, RatioLow, RatioHigh            *float64
	VersusBefore, Merging                 *string
	MergingShareBefore, MergingShareAfter *float64
}

// ReadSplits compares each selected repository's changes before and after a time.
func ReadSplits(ctx context.Context, db *store.DB, at time.Time) (grid render.Grid, splits []Split, err error) {
	err = db.With(ctx, store.Settings{"split_us": at.UnixMicro()}, func() (err error) {
		grid, splits, err = store.CollectAs[Split](ctx, db, queries.SQL("change_split"))
		return err
	})
	return grid, splits, err
}

// Conclusions say whether the switch helped. Among several repositories the total leads, and only those with something to tell follow.
func Conclusions(splits []Split) (sentences []string) {
	for _, split := range splits {
		if split.Repo == AllRepos {
			sentences = slices.Insert(sentences, 0, split.conclusion())
		} else if len(splits) == 1 || split.VersusBefore != nil || split.Merging != nil {
			sentences = append(sentences, split.conclusion())
		}
	}
	return sentences
}

func (s Split) conclusion() string {
	place, day := s.Repo, s.SplitAt[:len(time.DateOnly)]
	if place == AllRepos {
		place = "all the repositories together"
	}
	switch {
	case s.SettledBefore == 0:
		return fmt.Sprintf("In %s, no settled change is from before %s, so there is nothing to compare.", place, day)
	case s.SettledAfter == 0:
		return fmt.Sprintf("In %s, no change from %s on is settled, so there is nothing to compare yet.", place, day)
	}
	finding := "are not shown to fail more or less often"
	if s.VersusBefore != nil {
		finding = map[string]string{"better": "fail less often", "worse": "fail more often"}[*s.VersusBefore]
	}
	text := fmt.Sprintf("In %s, changes since %s %s than similar ones before. The rate went from %s to %s.",
		place, day, finding, render.Percent(s.RateBefore), render.Percent(s.RateAfter))
	if s.Ratio != nil {
		text += fmt.Sprintf(" Within classes, the ratio is %s.", render.Interval(s.Ratio, s.RatioLow, s.RatioHigh))
	}
	if s.Merging != nil {
		text += fmt.Sprintf(" The way of merging changed too, and that alone can move the rate: %s went from %s to %s of the changes.",
			*s.Merging, render.Percent(s.MergingShareBefore), render.Percent(s.MergingShareAfter))
	}
	return text
}
