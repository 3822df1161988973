// Package history keeps a repository's commits in the database, with its repairs and the evidence on their culprits.
package history

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

func locate(path string) (string, error) {
	dir, _, err := ingest.RealPath(path)
	if err != nil {
		return "", err
	}
	repo, err := gitlog.Open(dir)
	if err != nil {
		return "", err
	}
	defer repo.Close()
	return repo.Root, nil
}

// repoRow is how a repository was last read.
type repoRow struct {
	Name, Ref, Shallow, Shape         string
	FixPattern, NotFixPattern, WebURL *string
	MergesOnly                        bool
	RemoteNames                       string
}

// walkVersion rises whenever commits would now be placed or compared differently, so that they are all read again.
const walkVersion = "1"

func describe(repo *gitlog.Repo, tip gitlog.Tip, options Options) repoRow {
	row := repoRow{
		Name: repo.Names()[0], Ref: tip.Ref, Shape: walkVersion + repo.Shape(),
		RemoteNames: jsonl.Marshal(repo.RemoteNames()), WebURL: store.Null(cmp.Or(webURLs(repo)...)),
		FixPattern: store.Null(ingest.Value(options.FixPattern)), NotFixPattern: store.Null(ingest.Value(options.NotFixPattern)),
		MergesOnly: ingest.Value(options.MergesOnly),
	}
	if edges := repo.Edges(); len(edges) > 0 {
		row.Shallow = ingest.Fingerprint(fmt.Sprint(edges))
	}
	return row
}

func (r repoRow) marksFixesLike(other repoRow) bool {
	return r.MergesOnly == other.MergesOnly && ingest.Value(r.FixPattern) == ingest.Value(other.FixPattern) &&
		ingest.Value(r.NotFixPattern) == ingest.Value(other.NotFixPattern)
}

func read(ctx context.Context, run *ingest.Run) error {
	repo, err := gitlog.Open(run.Source.Path)
	if err != nil {
		return err
	}
	defer repo.Close()
	options, db, repoID := ingest.OptionsOf[Options](run.Source), run.DB, run.Source.ID
	tip, err := repo.Mainline(ingest.Value(options.Ref))
	if err != nil {
		return err
	}
	if err := readCommits(ctx, run, repo, tip, options); err != nil {
		return err
	}
	if err := readIssues(ctx, run, repo); err != nil {
		return err
	}
	if err := readMailmap(ctx, db, repoID, repo, tip.Hash); err != nil {
		return err
	}
	if err := saveAgents(ctx, db, repoID, options.Agent); err != nil {
		return err
	}
	if err := countRenames(ctx, db, repoID, repo); err != nil || !options.isTracing() || run.MessagesOnly {
		return err
	}
	return run.Afterwards(ctx, func() error { return trace(ctx, run, repo, tip.Hash) })
}

// readCommits brings the commits, and what their messages say, up to date.
func readCommits(ctx context.Context, run *ingest.Run, repo *gitlog.Repo, tip gitlog.Tip, options Options) error {
	db, repoID, now := run.DB, run.Source.ID, describe(repo, tip, options)
	before, err := saveRepo(ctx, db, repoID, now)
	if err != nil {
		return err
	}
	// Names are never dropped: verdicts go on naming a work tree after it is removed.
	newNames, err := store.Select[string](ctx, db, "INSERT OR IGNORE INTO repo_names SELECT ?, value FROM json_each(?) RETURNING name",
		repoID, jsonl.Marshal(append(repo.Names(), options.Name...)))
	if err != nil {
		return err
	}
	if err := noteNamesakes(ctx, run, newNames); err != nil {
		return err
	}
	firstNewID, err := db.NextID(ctx, "commit_rows")
	if err != nil {
		return err
	}
	isRewritten, err := syncCommits(ctx, run, repo, tip.Hash, before.Shape != now.Shape)
	if err != nil {
		return err
	}
	err = db.Step(ctx, "repo_known_fill", sql.Named("repo_id", repoID), sql.Named("first_commit_id", firstNewID),
		sql.Named("read_us", run.Now.UnixMicro()), sql.Named("fetched_us", repo.LastFetched().UnixMicro()))
	if err != nil {
		return err
	}
	readsAnew := !before.marksFixesLike(now)
	if readsAnew && now.MergesOnly && now.FixPattern != nil {
		run.Console.Sayf("%s: with --merges-only, --fix-pattern is tried on merges alone; give --no-merges-only to try it on every commit", repo.Root)
	}
	if readsAnew || len(newNames) > 0 {
		// Old commits may match verdicts now, so the next reconciliation must take them all as new.
		if err := db.Exec(ctx, "UPDATE repos SET revision = revision + 1 WHERE id = ?", repoID); err != nil {
			return err
		}
	}
	if readsAnew || isRewritten || len(newNames) > 0 { // a message may name a pull request with its repository
		firstNewID = 0
	}
	return readMessages(ctx, db, repoID, firstNewID)
}

func saveRepo(ctx context.Context, db *store.DB, repoID int64, now repoRow) (before repoRow, err error) {
	if before, err = store.One[repoRow](ctx, db, "SELECT * FROM repos WHERE id = ?", repoID); err != nil {
		return before, err
	}
	const columns, values = "name, ref, shallow, shape, fix_pattern, not_fix_pattern, merges_only, remote_names, web_url", "?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10"
	return before, db.Exec(ctx, "INSERT INTO repos (id, "+columns+") VALUES (?1, "+values+") ON CONFLICT DO UPDATE SET ("+columns+") = ("+values+")",
		repoID, now.Name, now.Ref, now.Shallow, now.Shape, now.FixPattern, now.NotFixPattern, now.MergesOnly, now.RemoteNames, now.WebURL)
}

// countRenames looks for renames in the commits whose size matters.
func countRenames(ctx context.Context, db *store.DB, repoID int64, repo *gitlog.Repo) error {
	type pending struct {
		ID        int64
		Hash      string
		CanRename bool
	}
	commits, err := store.Select[pending](ctx, db, queries.SQL("renames_pending"), sql.Named("repo_id", repoID))
	if err != nil {
		return err
	}
	type counted struct{ CommitID, Renames int64 }
	counts := make([]counted, len(commits))
	for i, row := range commits {
		if counts[i].CommitID = row.ID; !row.CanRename {
			continue
		}
		commit, err := repo.Commit(gitlog.ParseHash(row.Hash))
		if err != nil {
			return err
		}
		changes, err := repo.Changes(commit)
		if err != nil {
			return err
		}
		counts[i].Renames = int64(len(repo.Renames(changes)))
	}
	return store.Insert(ctx, db, "commit_renames", counts)
}

// noteNamesakes speaks up when a name is first shared, since verdicts tell repositories apart by name alone.
func noteNamesakes(ctx context.Context, run *ingest.Run, newNames []string) error {
	return store.Each(ctx, run.DB, func(other struct{ Name, Path string }) error {
		run.Console.Notef("%s is also the name of %s, so fixes in either can refute a verdict on that name", other.Name, other.Path)
		return nil
	}, "SELECT name, path FROM repo_names JOIN source_rows ON id = repo_id WHERE repo_id <> ? AND name IN (SELECT value FROM json_each(?))",
		run.Source.ID, jsonl.Marshal(newNames))
}
