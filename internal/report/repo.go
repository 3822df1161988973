package report

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/calib/calib/internal/check"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Trend is a row of change_trends.
type Trend struct {
	RepoID, CoveredFromUs, CoveredUntilUs, FaultsFromUs int64
	Name, FirstMerged, LastMerged, RecentFrom           string
	Trend                                               *string
	Settled, Failed, Faults                             int
	Rate, Low, High                                     float64
	IsYearAgo                                           bool
	Recent, Earlier                                     *int
	RecentRate, EarlierRate                             *float64
}

// classDecision is a row of class_decisions.
type classDecision struct {
	Class, Decision                              string
	Similar, Failed                              int
	FailureRate, FailureRateLow, FailureRateHigh float64
}

func (c classDecision) passes() bool { return c.Decision == "pass" }

// Repo is a repository's settled changes: as a whole and, for the busiest, in groups.
type Repo struct {
	Trend
	// IsBlind is set if so few of its failures can be seen that nothing may be merged unseen.
	IsBlind                  bool
	Agents, Months, Quarters []Failures
	// Directories and Files had a fault. Those with the most come first.
	Directories, Files []Failures
	Classes            []classDecision
	Backtest           check.Backtest
}

func (r *Repo) readDetails(ctx context.Context, db *store.DB) (err error) {
	for by, groups := range map[string]*[]Failures{"agent": &r.Agents, "month": &r.Months, "quarter": &r.Quarters} {
		if *groups, err = readGroups(ctx, db, history.Grouping{By: []string{by}}); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(r.Agents, isAgent) {
		r.Agents = nil
	}
	if r.Classes, err = store.Select[classDecision](ctx, db, queries.SQL("class_decisions")); err != nil {
		return err
	}
	if _, r.Backtest, err = check.Replay(ctx, db); err != nil || r.Faults == 0 {
		return err
	}
	return db.With(ctx, store.Settings{"since_us": r.FaultsFromUs}, func() (err error) {
		if r.Files, err = readPlaces(ctx, db, history.Grouping{By: []string{"file"}}); err != nil {
			return err
		}
		return r.readDirectories(ctx, db)
	})
}

// FaultsFrom is the day from which the places' faults are counted.
func (t Trend) FaultsFrom() string {
	return max(t.FirstMerged, time.UnixMicro(t.FaultsFromUs).UTC().Format(time.DateOnly))
}

// readDirectories goes down until no directory holds most of the faults, since "they are in src" tells nothing.
func (r *Repo) readDirectories(ctx context.Context, db *store.DB) (err error) {
	const deepest = 6
	for depth := 1; depth <= deepest; depth++ {
		r.Directories, err = readPlaces(ctx, db, history.Grouping{By: []string{"directory"}, Depth: depth})
		if err != nil || len(r.Directories) == 0 {
			return err
		}
		if worst := r.Directories[0]; 2*worst.Failed <= r.Faults || strings.Count(worst.Name, "/")+1 < depth {
			break
		}
	}
	return nil
}

func readPlaces(ctx context.Context, db *store.DB, grouping history.Grouping) ([]Failures, error) {
	places, err := readGroups(ctx, db, grouping)
	slices.SortStableFunc(places, func(a, b Failures) int { return b.Failed - a.Failed })
	return slices.DeleteFunc(places, func(place Failures) bool { return place.Failed == 0 }), err
}

func isAgent(group Failures) bool { return plainNames[group.Name] == "" }

// plainNames stand for the groups that are no agent or directory.
var plainNames = map[string]string{"(none)": "No agent named", "(bots)": "Housekeeping bots", ".": "the top level"}

// isPartial reports whether the settled changes cover only part of a month such as 2026-01, or of a quarter such as 2026-Q1.
func (t Trend) isPartial(period string) bool {
	start, err := time.Parse("2006-01", period)
	months := 1
	if year, quarter, isQuarter := strings.Cut(period, "-Q"); isQuarter {
		start, err = time.Parse("2006", year)
		start, months = start.AddDate(0, 3*int(quarter[0]-'1'), 0), 3
	}
	return err == nil && (start.AddDate(0, 0, 1).UnixMicro() <= t.CoveredFromUs || start.AddDate(0, months, 0).UnixMicro() > t.CoveredUntilUs)
}
