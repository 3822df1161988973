package reviews

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/gh"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

// progress is a repository's row of pull_fetches.
type progress struct {
	RepoID                    int64
	Remote                    string
	StoredUntilUs, SweepTopUs int64
	SweepCursor, Failure      string
}

func (p progress) save(ctx context.Context, db *store.DB) error {
	return db.Tx(ctx, func() error {
		// The repository may have been forgotten while GitHub was being asked.
		isSaved, err := store.One[bool](ctx, db, "REPLACE INTO pull_fetches SELECT id, ?2, ?3, ?4, ?5, ?6 FROM source_rows WHERE id = ?1 RETURNING 1",
			p.RepoID, p.Remote, p.StoredUntilUs, p.SweepTopUs, p.SweepCursor, p.Failure)
		if err == nil && !isSaved {
			err = errors.New("the repository was forgotten while its pull requests were being fetched")
		}
		return err
	})
}

// fetch brings one repository's pull requests up to date.
type fetch struct {
	run    *ingest.Run
	github github
	progress
	// skipsInARow counts the pull requests that were skipped since one was last stored.
	skipsInARow int
}

// skippedPull is one that GitHub could not answer for.
type skippedPull struct {
	Number int
	Reason string
}

// mostSkipsInARow is where the fault is likelier to be GitHub's than each pull request's.
const mostSkipsInARow = 5

// unanswered is a failure to get an answer from GitHub. It must not keep anything else from being scored.
type unanswered struct{ error }

func (u unanswered) Unwrap() error { return u.error }

// fetchPulls stores each page as it arrives, so that a fetch which is cut off goes on next time.
func fetchPulls(ctx context.Context, run *ingest.Run) error {
	before, err := store.One[progress](ctx, run.DB, "SELECT * FROM pull_fetches WHERE repo_id = ?", run.Source.ID)
	if err != nil {
		return err
	}
	f := &fetch{run: run, progress: before}
	f.RepoID, f.Failure = run.Source.ID, ""
	err = f.all(ctx)
	failure, isUnanswered := errors.AsType[unanswered](err)
	if !isUnanswered || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	if f.Failure = failure.Error(); f.Failure != before.Failure || !run.Console.Quiet {
		run.Console.Warnf("%s: not all pull requests were fetched: %s. Those that are stored still count, and the next `calib ingest` goes on from there",
			run.Source.Path, f.Failure)
	}
	return f.save(ctx, run.DB)
}

func (f *fetch) all(ctx context.Context) error {
	repo, err := gh.FindRepo(ctx, f.run.Source.Path)
	if err != nil {
		return unanswered{err}
	}
	if f.github = (github{repo: repo, pageSize: fullPage}); f.Remote != repo.String() {
		f.progress = progress{RepoID: f.RepoID, Remote: repo.String()}
		if err := f.run.DB.Tx(ctx, func() error { return f.run.DB.Exec(ctx, "DELETE FROM skipped_pulls WHERE repo_id = ?", f.RepoID) }); err != nil {
			return err
		}
	}
	skipped, err := store.Select[int](ctx, f.run.DB, "SELECT number FROM skipped_pulls WHERE repo_id = ? ORDER BY number DESC", f.RepoID)
	if err != nil {
		return err
	}
	// Whatever was updated since an unfinished sweep began has moved above its cursor, and needs another.
	if f.SweepCursor != "" {
		if err := f.sweep(ctx); errors.Is(err, gh.ErrBadCursor) {
			f.SweepCursor = ""
		} else if err != nil {
			return err
		}
	}
	if err := f.sweep(ctx); err != nil {
		return err
	}
	return f.retry(ctx, skipped)
}

func (f *fetch) retry(ctx context.Context, numbers []int) error {
	for _, number := range numbers {
		p, err := f.github.one(ctx, number)
		if err != nil {
			return unanswered{err}
		}
		if err := f.keep(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

func (f *fetch) sweep(ctx context.Context) error {
	var meter *console.Meter
	for {
		p, err := f.github.page(ctx, f.SweepCursor, f.StoredUntilUs)
		if err != nil {
			return unanswered{err}
		}
		if meter == nil {
			meter = f.run.Console.Progress("pull requests", p.total)
			defer meter.Close()
		}
		meter.Add(len(p.pulls))
		if f.SweepCursor == "" {
			f.SweepTopUs = max(f.StoredUntilUs, p.topUs)
		}
		if f.SweepCursor = p.next; p.next == "" {
			f.StoredUntilUs = f.SweepTopUs
		}
		if err := f.keep(ctx, p); err != nil || p.next == "" {
			return err
		}
		if f.skipsInARow += len(p.skipped); len(p.pulls) > 0 {
			f.skipsInARow = 0
		} else if f.skipsInARow >= mostSkipsInARow {
			return unanswered{fmt.Errorf("GitHub could not answer for %d in a row", f.skipsInARow)}
		}
	}
}

// keep stores the pull requests that have changed, together with how far the fetch has come.
func (f *fetch) keep(ctx context.Context, p page) error {
	var changed []string
	stored, err := f.run.Within(ctx, f.run.Source, func(ctx context.Context, run *ingest.Run) error {
		for _, skipped := range p.skipped {
			if err := run.DB.Exec(ctx, "REPLACE INTO skipped_pulls VALUES (?, ?, ?)", f.RepoID, skipped.Number, skipped.Reason); err != nil {
				return err
			}
		}
		for _, raw := range p.pulls {
			if err := run.DB.Exec(ctx, "DELETE FROM skipped_pulls WHERE repo_id = ? AND number = ?", f.RepoID, gjson.Get(raw, "number").Int()); err != nil {
				return err
			}
			isStored, err := store.One[bool](ctx, run.DB, `
				SELECT raw = ?1 AND source_id = ?2
				FROM pull_rows CROSS JOIN event_rows ON event_rows.id = event_id CROSS JOIN file_reads USING (read_id)
				WHERE url = ?3`, raw, run.Source.ID, gjson.Get(raw, "url").Str)
			if err != nil {
				return err
			}
			if !isStored {
				changed = append(changed, raw)
			}
		}
		if err := f.save(ctx, run.DB); err != nil {
			return err
		}
		return run.Append(ctx, pullFormat, changed)
	})
	if err != nil {
		return err
	}
	setAside, err := stored.ReportProblems(ctx)
	f.run.Count(pullFormat.Name, len(changed)-setAside)
	return err
}
