package history

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/calib/calib/internal/forge"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// FailedChange is a row of changes_failed.
type FailedChange struct {
	Repo, Hash, MergedAt, Title               string
	Repair, RepairedAt, RepairTitle, Evidence string
	Author, Agent, RepoURL, HowSure           *string
	PullRequest, RepairPullRequest, Size      *int
	DaysToRepair                              float64
	Probability                               *float64
}

// ReadFailed lists the changes that failed, newest repair first.
func ReadFailed(ctx context.Context, db *store.DB) (render.Grid, []FailedChange, error) {
	return store.CollectAs[FailedChange](ctx, db, queries.SQL("changes_failed"))
}

// Link leads to the change.
func (c FailedChange) Link() render.Link { return forge.Link(c.RepoURL, c.Hash, c.PullRequest) }

// RepairLink leads to its repair.
func (c FailedChange) RepairLink() render.Link {
	return forge.Link(c.RepoURL, c.Repair, c.RepairPullRequest)
}

// Fate says what became of the change, in words that match how sure the blame is. A revert is certain, though its cause is not.
func (c FailedChange) Fate() string {
	delay := "within a day"
	if c.DaysToRepair >= 1 {
		delay = "after " + render.Count(int(math.Round(c.DaysToRepair)), "day")
	}
	switch {
	case c.Evidence == "revert":
		return "reverted " + delay
	case c.HowSure != nil:
		return *c.HowSure + " repaired " + delay
	}
	return "repaired " + delay
}

// IsUnsure reports whether the blame needs a second look.
func (c FailedChange) IsUnsure() bool { return c.HowSure != nil && *c.HowSure == "possibly" }

var groundsByEvidence = map[string]string{
	"person":  "blamed by a person",
	"trailer": "named by a Fixes trailer",
	"message": "named in the repair's message",
	"judge":   "blamed by a model",
}

// Grounds says what named the culprit, if anything did, and how sure the blame is.
func (c FailedChange) Grounds() string {
	var grounds []string
	if named, isNamed := groundsByEvidence[c.Evidence]; isNamed {
		grounds = append(grounds, named)
	}
	switch {
	case c.Probability != nil && c.Evidence == "revert":
		grounds = append(grounds, render.Chance(*c.Probability)+" sure that it was for a fault")
	case c.Probability != nil:
		grounds = append(grounds, render.Chance(*c.Probability)+" sure")
	case grounds == nil:
		return "not weighed"
	}
	return strings.Join(grounds, ", ")
}

// FailedTable has the few columns of a digest.
func FailedTable(failed []FailedChange, hasManyRepos bool) render.Table {
	grid := render.Grid{Columns: []string{"repo", "repaired", "change", "title", "repair", "repair_title", "fate"}}
	for _, c := range failed {
		grid.Rows = append(grid.Rows, render.Row{c.Repo, fmt.Sprintf("%.10s", c.RepairedAt), c.Link(), render.Shorten(c.Title, 100),
			c.RepairLink(), render.Shorten(c.RepairTitle, 100), fmt.Sprintf("%s (%s)", c.Fate(), c.Grounds())})
	}
	if hasManyRepos {
		return grid.Table()
	}
	return grid.Table().Showing(grid.Columns[1:]...)
}
