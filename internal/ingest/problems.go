package ingest

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

const problemsShownPerFile = 3

// ReportProblems warns about the lines that the run could not take as they are,
// and returns how many it set aside.
func (r *Run) ReportProblems(ctx context.Context) (setAside int, err error) {
	err = r.reportProblems(ctx, "")
	return r.setAside, err
}

// reportProblems warns of those since the last report. If they stand in a rotated copy, it names that.
func (r *Run) reportProblems(ctx context.Context, rotated string) error {
	if r.firstID == r.nextID {
		return nil
	} else if err := store.Flush(ctx, r.events, r.problems); err != nil {
		return err
	}
	type problem struct {
		Path, Reason              string
		Line                      int64
		IsSetAside                bool
		Rank, Problems, SetAsides int
	}
	problems, err := store.Select[problem](ctx, r.DB, queries.SQL("problems_new"),
		sql.Named("first_event_id", r.firstID), sql.Named("last_event_id", r.nextID-1), sql.Named("per_file", problemsShownPerFile))
	r.firstID = r.nextID
	lister := "`calib status` lists them"
	if rotated != "" {
		lister = "mend the file, and it is read again"
	} else if r.DB.Path == "" {
		lister = "after `calib ingest`, " + lister
	}
	for _, p := range problems {
		p.Path = cmp.Or(rotated, p.Path)
		outcome := ""
		if p.IsSetAside {
			outcome = " (set aside)"
		}
		r.Console.Warnf("%s:%d: %s%s", p.Path, p.Line, p.Reason, outcome)
		if p.Rank == min(p.Problems, problemsShownPerFile) {
			r.setAside += p.SetAsides
			if p.Problems > problemsShownPerFile {
				r.Console.Warnf("%s: %s, %d set aside; %s", p.Path, render.Count(p.Problems, "problem"), p.SetAsides, lister)
			}
		}
	}
	return err
}
