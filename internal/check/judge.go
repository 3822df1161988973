package check

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"

	"github.com/calib/calib/internal/forge"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Limits say why the rates of a policy flatter it.
const Limits = "The changes on record were reviewed, so the rate will rise once nobody looks. " +
	"And size foretells traced repairs much better than it foretells reverts."

// Judgement is a row of branch_decision, with why it is so.
type Judgement struct {
	Class, Decision                              *string
	CodeLines, Similar, Failed                   *int
	FailureRate, FailureRateLow, FailureRateHigh *float64
	IsLongEnough, RemovesMuch                    bool
	// obstacle is what keeps the record from deciding, if anything does.
	obstacle  string
	uncounted []string
}

// Judge sets the branch against the record of its class, under the run's bound and levels. The run must select that repository alone.
func (b *Branch) Judge(ctx context.Context, db *store.DB, repo history.RepoCoverage) (Judgement, error) {
	content, err := b.measure(ctx, db, repo.RepoID)
	if err != nil {
		return Judgement{}, err
	}
	obstacle := cmp.Or(b.obstacle(), content.whyUnread)
	if obstacle == "" && repo.IsBlind {
		obstacle = "too few of this history's repairs were found or traced for its record to mean anything"
	}
	j, err := store.One[Judgement](ctx, db, queries.SQL("branch_decision"), sql.Named("is_barred", obstacle != ""),
		sql.Named("code_lines", content.added), sql.Named("removed_lines", content.removed), sql.Named("substance", content.substance))
	if j.obstacle, j.uncounted = obstacle, content.uncounted; obstacle == "" && j.RemovesMuch {
		j.obstacle = fmt.Sprintf("it removes %d lines of code, and its class goes only by those that it adds", content.removed)
	}
	return j, err
}

// Uncounted names the files whose lines play no part, so that a reader can see a wrong guess.
func (j Judgement) Uncounted() string {
	const mostNamed = 5
	if len(j.uncounted) == 0 {
		return ""
	}
	return "Not counted as code: " + render.List(j.uncounted, mostNamed) + "."
}

// Is reports whether the decision is "pass" or "review". With no bound it is neither.
func (j Judgement) Is(decision string) bool { return j.Decision != nil && *j.Decision == decision }

// IsForecast reports whether the failure rate can be taken as the branch's chance of failing.
func (j Judgement) IsForecast() bool { return j.IsLongEnough && j.obstacle == "" }

// Reason says in a clause why the decision is what it is. The bound may be nil.
func (j Judgement) Reason(bound *float64) string {
	switch {
	case j.obstacle != "":
		return j.obstacle
	case !j.IsLongEnough:
		return fmt.Sprintf("the record has %s like it, which is too few to go by", render.Count(*j.Similar, "change"))
	}
	record := fmt.Sprintf("%d of %d changes like it failed, so the true rate may be up to %s", *j.Failed, *j.Similar, render.Percent(j.FailureRateHigh))
	if j.Is("pass") {
		return record + ", which is within " + render.Percent(bound)
	} else if j.Is("review") {
		return record + ", which is over " + render.Percent(bound)
	}
	return record
}

// Grid is the judgement as one row.
func (j Judgement) Grid(bound *float64) render.Grid {
	cell := render.Nullable[int]
	return render.Grid{
		Columns: []string{"class", "code_lines", "similar", "failed", "failure_rate", "failure_rate_low", "failure_rate_high", "decision", "reason"},
		Rows: []render.Row{{render.Nullable(j.Class), cell(j.CodeLines), cell(j.Similar), cell(j.Failed), render.Nullable(j.FailureRate),
			render.Nullable(j.FailureRateLow), render.Nullable(j.FailureRateHigh), render.Nullable(j.Decision), j.Reason(bound)}},
	}
}

// RecentFaults lists the changes that failed in the files that the branch touches, newest repair first.
func (b *Branch) RecentFaults(ctx context.Context, db *store.DB, repo history.RepoCoverage) (render.Grid, error) {
	type fault struct {
		Files, Hash, Title, Repair, RepairedOn string
		PullRequest, RepairPullRequest         *int
	}
	faults := render.Grid{Columns: []string{"repaired", "change", "repair", "files", "title"}}
	err := store.Each(ctx, db, func(f fault) error {
		faults.Rows = append(faults.Rows, render.Row{f.RepairedOn, forge.Link(repo.WebURL, f.Hash, f.PullRequest),
			forge.Link(repo.WebURL, f.Repair, f.RepairPullRequest), render.Shorten(f.Files, 100), render.Shorten(f.Title, 100)})
		return nil
	}, queries.SQL("branch_faults"), sql.Named("paths", jsonl.Marshal(b.Paths)))
	return faults, err
}
