package history

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"

	"github.com/calib/calib/internal/git/blame"
	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Work is committed in parts of these sizes, so that a run that is interrupted keeps most of it.
const (
	commitsPerPart = 500
	repairsPerPart = 400
)

// among picks the commits whose ids are in a JSON array.
const among = "id IN (SELECT value FROM json_each(?))"

// tracing sizes the commits of one repository, and gathers the evidence on its repairs.
type tracing struct {
	*ingest.Run
	repo *gitlog.Repo
	// Each basis identifies all else that a stored result depends on.
	diffBasis, traceBasis string
	*graph
}

type pendingRepair struct {
	ID      int64
	Message string
}

func trace(ctx context.Context, run *ingest.Run, repo *gitlog.Repo, tip gitlog.Hash) error {
	ignored, err := repo.IgnoredRevisions(tip)
	if err != nil {
		return err
	}
	kinds, err := store.Select[string](ctx, run.DB,
		"SELECT name || ' ' || value FROM team_settings WHERE repo_id = ? AND key = 'paths' AND problem = '' ORDER BY name, value", run.Source.ID)
	if err != nil {
		return err
	}
	t := tracing{Run: run, repo: repo, diffBasis: fmt.Sprint(blame.DigestVersion, ".", queries.Named("path_kinds_fill").Version)}
	if len(kinds) > 0 {
		t.diffBasis += "." + ingest.Fingerprint(fmt.Sprint(kinds))
	}
	t.traceBasis = ingest.Fingerprint(fmt.Sprint(blame.Version, t.diffBasis, ignored))
	var commits []int64
	var repairs []pendingRepair
	err = run.DB.Snapshot(ctx, func() (err error) {
		if commits, repairs, err = t.pending(ctx); err == nil && len(commits)+len(repairs) > 0 {
			t.graph, err = loadGraph(ctx, run.DB, run.Source.ID, ignored)
		}
		return err
	})
	if err == nil {
		err = t.compare(ctx, commits)
	}
	if err != nil || len(repairs) == 0 {
		return err
	}
	return t.traceRepairs(ctx, repairs)
}

// dropTraces leaves a repository as if it had never been traced.
func dropTraces(ctx context.Context, db *store.DB, repoID int64) error {
	const own = "(SELECT id FROM commit_rows WHERE repo_id = ?1)"
	isTraced, err := store.One[bool](ctx, db, "SELECT EXISTS (SELECT 1 FROM commit_diffs WHERE commit_id IN "+own+")", repoID)
	if err != nil || !isTraced {
		return err
	}
	return cmp.Or(
		db.Exec(ctx, "DELETE FROM commit_diffs WHERE commit_id IN "+own+"; DELETE FROM traced_fixes WHERE fix_id IN "+own, repoID),
		db.Step(ctx, "traces_drop"), markStale(ctx, db, "repo_id = ?", repoID))
}

// pending lists the work that is left. What lacked a blob is taken up again once the blob is there.
func (t *tracing) pending(ctx context.Context) (commits []int64, repairs []pendingRepair, err error) {
	type commit struct {
		ID          int64
		MissingBlob *string
	}
	hasReturned := false
	err = store.Each(ctx, t.DB, func(c commit) error {
		if c.MissingBlob != nil {
			if _, err := t.repo.Blob(gitlog.ParseHash(*c.MissingBlob)); err != nil {
				return nil //nolint:nilerr // it is still missing
			}
			hasReturned = true
		}
		commits = append(commits, c.ID)
		return nil
	}, queries.SQL("commits_unsized"), sql.Named("repo_id", t.Source.ID), sql.Named("basis", t.diffBasis))
	if err != nil {
		return nil, nil, err
	}
	repairs, err = store.Select[pendingRepair](ctx, t.DB, queries.SQL("repairs_untraced"),
		sql.Named("repo_id", t.Source.ID), sql.Named("basis", t.traceBasis), sql.Named("is_retrying", hasReturned || !t.repo.IsPartial()))
	return commits, repairs, err
}

func (t *tracing) compare(ctx context.Context, ids []int64) error {
	return inParts(t.Console.Progress("reading diffs", int64(len(ids))), ids, commitsPerPart,
		func(part []int64) ([]blame.Comparison, error) {
			commits := make([]*blame.Commit, len(part))
			for i, id := range part {
				commits[i] = t.byID[id]
			}
			return blame.Compare(ctx, t.repo, commits, t.role, t.isCode)
		},
		func(part []int64, comparisons []blame.Comparison) error {
			return t.DB.Tx(ctx, func() error { return t.storeDiffs(ctx, part, comparisons) })
		})
}

func (t *tracing) storeDiffs(ctx context.Context, ids []int64, comparisons []blame.Comparison) error {
	type row struct {
		CommitID        int64
		Basis           string
		Size, CodeLines *int
		MissingBlob     *string
		Digest          []byte
	}
	rows := store.NewInserter[row](t.DB, "commit_diffs",
		"ON CONFLICT DO UPDATE SET (basis, size, code_lines, missing_blob, digest) = "+
			"(excluded.basis, excluded.size, excluded.code_lines, excluded.missing_blob, excluded.digest)")
	for i, c := range comparisons {
		next := row{CommitID: ids[i], Basis: t.diffBasis, Size: &c.Size, CodeLines: &c.CodeLines, Digest: c.Digest}
		if !c.Missing.IsZero() {
			next.Size, next.CodeLines, next.MissingBlob = nil, nil, new(c.Missing.String())
		}
		if err := rows.Add(ctx, next); err != nil {
			return err
		}
	}
	return cmp.Or(rows.Flush(ctx), markStale(ctx, t.DB, among, jsonl.Marshal(ids)))
}

func (t *tracing) traceRepairs(ctx context.Context, pending []pendingRepair) error {
	if err := t.loadDigests(ctx, t.DB, t.Source.ID); err != nil {
		return err
	}
	tracer := blame.NewTracer(t.repo, t.commits, t.role)
	// Each part passes over the whole history once, so a long history gets no more parts than a short one.
	const mostParts = 8
	return inParts(t.Console.Progress("tracing repairs", int64(len(pending))), pending, max(repairsPerPart, len(pending)/mostParts+1),
		func(part []pendingRepair) ([]blame.Evidence, error) {
			repairs := make([]blame.Repair, len(part))
			for i, repair := range part {
				repairs[i] = blame.Repair{Commit: t.byID[repair.ID], Message: repair.Message}
			}
			return tracer.Trace(ctx, repairs)
		},
		func(part []pendingRepair, evidence []blame.Evidence) error {
			return t.DB.Tx(ctx, func() error { return t.storeEvidence(ctx, part, evidence) })
		})
}

type lineRow struct {
	FixID, PathID  int64
	Line, Distance int
	IsMinor        bool
	OriginID       *int64
	OriginPathID   int64
	Text           string
}

type suspectRow struct {
	FixID int64
	blame.Suspect
}

func (t *tracing) storeEvidence(ctx context.Context, repairs []pendingRepair, evidence []blame.Evidence) error {
	paths, lines, suspects := t.DB.Paths(), store.NewInserter[lineRow](t.DB, "fix_lines", ""), store.NewInserter[suspectRow](t.DB, "suspect_rows", "")
	ids := make([]int64, len(repairs))
	for i, e := range evidence {
		fixID := repairs[i].ID
		ids[i] = fixID
		for _, table := range []string{"fix_lines", "suspect_rows", "suspect_ranks"} {
			if err := t.DB.Exec(context.WithoutCancel(ctx), "DELETE FROM "+table+" WHERE fix_id = ?", fixID); err != nil {
				return err
			}
		}
		for _, line := range e.Lines {
			if err := addLine(ctx, lines, paths, fixID, line); err != nil {
				return err
			}
		}
		for _, suspect := range e.Suspects {
			if err := suspects.Add(ctx, suspectRow{fixID, suspect}); err != nil {
				return err
			}
		}
		err := t.DB.Exec(ctx, `
			REPLACE INTO traced_fixes (fix_id, basis, failure, changes_code, is_complete, added_names, branch_commits, branch_names)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
			fixID, t.traceBasis, store.Null(e.Failure), e.ChangesCode, e.IsComplete, e.AddedNames, e.BranchCommits, e.BranchNames)
		if err != nil {
			return err
		}
		if e.IsComplete {
			t.Count("traced fix", 1)
		}
	}
	if err := store.Flush(ctx, lines.Batch, suspects.Batch); err != nil {
		return err
	}
	return cmp.Or(t.DB.Step(ctx, "suspects_rank", sql.Named("first_fix_id", ids[0])), markStale(ctx, t.DB, among, jsonl.Marshal(ids)))
}

func addLine(ctx context.Context, rows *store.Inserter[lineRow], paths *store.Paths, fixID int64, line *blame.Line) (err error) {
	row := lineRow{FixID: fixID, Line: line.Number, Distance: line.Distance, IsMinor: line.IsMinor, Text: line.Text}
	if line.Origin != nil {
		row.OriginID = &line.Origin.ID
	}
	if row.PathID, err = paths.ID(ctx, line.Path); err != nil {
		return err
	}
	if row.OriginPathID, err = paths.ID(ctx, cmp.Or(line.OriginPath, line.Path)); err != nil {
		return err
	}
	return rows.Add(ctx, row)
}
