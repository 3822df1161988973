package report

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// FailedChange is a change that failed, with some of the lines behind its blame.
type FailedChange struct {
	history.FailedChange
	Lines     []faultLine
	MoreLines int
}

// faultLine is a row of faults.
type faultLine struct {
	Change, Repair, Path, Text string
	Line                       int
	IsChanged                  bool
}

func (p *Page) readFailed(ctx context.Context, db *store.DB) error {
	const mostLines = 3
	failed, err := store.Select[history.FailedChange](ctx, db, queries.SQL("changes_failed"))
	if err != nil {
		return err
	}
	if p.OtherRepairs, err = store.Select[history.FailedChange](ctx, db, queries.SQL("other_repairs")); err != nil {
		return err
	}
	type blame struct{ change, repair string }
	lines := map[blame][]faultLine{}
	err = store.Each(ctx, db, func(line faultLine) error {
		lines[blame{line.Change, line.Repair}] = append(lines[blame{line.Change, line.Repair}], line)
		return nil
	}, queries.SQL("faults"))
	for _, change := range failed {
		all := lines[blame{change.Hash, change.Repair}]
		shown := firstOf(tellingLines(all), mostLines)
		p.Failed = append(p.Failed, FailedChange{change, shown, len(all) - len(shown)})
	}
	return err
}

// tellingLines passes over those that hold only a bracket or the like, unless all do.
func tellingLines(lines []faultLine) []faultLine {
	if worded := slices.DeleteFunc(slices.Clone(lines), func(l faultLine) bool { return !strings.ContainsFunc(l.Text, unicode.IsLetter) }); len(worded) > 0 {
		return worded
	}
	return lines
}

// FailedList folds all but the latest away, unless the list was asked for by date.
func (p Page) FailedList() table[FailedChange] {
	const latest = 8
	if p.Settings.RepairedSinceUs != nil {
		return table[FailedChange]{Rows: p.Failed}.foldAfter(mostRows)
	}
	return table[FailedChange]{Rows: p.Failed}.foldAfter(latest)
}

// FailedTitle says which failures are listed.
func (p Page) FailedTitle() string {
	if since := p.Settings.RepairedSinceUs; since != nil {
		return "Failures repaired since " + time.UnixMicro(*since).UTC().Format(time.DateOnly)
	}
	return "Changes that failed"
}

// ListsFailures reports whether there is a list, or its being empty is news.
func (p Page) ListsFailures() bool {
	return len(p.Failed) > 0 || p.Settings.RepairedSinceUs != nil && len(p.Coverage) > 0
}

// OtherList is the other repairs, as far as there is room.
func (p Page) OtherList() table[history.FailedChange] {
	return table[history.FailedChange]{Rows: p.OtherRepairs}.foldAfter(mostRows)
}

// OtherNote says what the other repairs are.
func (p Page) OtherNote() string {
	return fmt.Sprintf("Also: %s of a change that had failed already, or that came after more than %s and so counts in no rate.",
		render.Count(len(p.OtherRepairs), "repair"), render.Count(p.Settings.WithinDays, "day"))
}
