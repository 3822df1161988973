package report

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// FailedChange is a row of changes_failed.
type FailedChange struct {
	Repo, Hash, MergedAt, Title    string
	Repair, RepairTitle, Evidence  string
	Author, Agent, RepoURL         *string
	PullRequest, RepairPullRequest *int
	Size                           *int
	DaysToRepair                   float64
	Probability                    *float64
	isUnsure                       bool
}

func (p *Page) readFailed(ctx context.Context, db *store.DB) error {
	failed, err := store.Select[FailedChange](ctx, db, queries.SQL("changes_failed"))
	for i, change := range failed {
		failed[i].isUnsure = change.Probability != nil && *change.Probability < p.settings.SureCulpritProbability
	}
	p.Failed = table[FailedChange]{Rows: failed}.fold()
	return err
}

// IsUnsure reports whether the blame needs a second look.
func (c FailedChange) IsUnsure() bool { return c.isUnsure }

// Link leads to the change.
func (c FailedChange) Link() link { return linkTo(c.RepoURL, c.Hash, c.PullRequest) }

// RepairLink leads to its repair.
func (c FailedChange) RepairLink() link { return linkTo(c.RepoURL, c.Repair, c.RepairPullRequest) }

var groundsByEvidence = map[string]string{
	"person":  "blamed by a person",
	"revert":  "named by the revert",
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
	if c.Probability != nil {
		grounds = append(grounds, fmt.Sprintf("%.0f%% sure", min(99, 100**c.Probability)))
	}
	return cmp.Or(strings.Join(grounds, ", "), "blamed by "+c.Evidence)
}

// Delay says how long the repair took to land.
func (c FailedChange) Delay() string {
	if c.DaysToRepair < 1 {
		return "within a day"
	}
	return "after " + render.Count(int(math.Round(c.DaysToRepair)), "day")
}
