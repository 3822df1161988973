// Package history keeps a repository's commits in the database, with its repairs and the evidence on their culprits.
package history

import (
	"context"
	"database/sql"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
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

func read(ctx context.Context, run *ingest.Run) error {
	options, db, repoID := ingest.OptionsOf[Options](run.Source), run.DB, run.Source.ID
	clones, err := openClones(ctx, db, run.Source)
	if err != nil {
		return err
	}
	defer clones.close()
	clone := clones.fullest()
	team, isTeamChanged, err := readTeamFile(ctx, db, repoID, clone)
	if err != nil {
		return err
	}
	if err := readCommits(ctx, run, clones, team.under(options), isTeamChanged); err != nil {
		return err
	}
	if err := readCommittedCorrections(ctx, run, clone); err != nil {
		return err
	}
	if err := readAgentNotes(ctx, db, repoID, clone.Repo); err != nil {
		return err
	}
	if err := readIssues(ctx, run, clones[0].Repo); err != nil {
		return err
	}
	if err := readMailmap(ctx, db, repoID, clone.Repo, clone.tip.Hash); err != nil {
		return err
	}
	if err := saveAgents(ctx, db, repoID, options.Agent, team); err != nil {
		return err
	}
	if err := countRenames(ctx, db, repoID, clone.Repo); err != nil || run.MessagesOnly {
		return err
	} else if !options.isTracing() {
		return dropTraces(ctx, db, repoID)
	}
	return run.Afterwards(ctx, func() error { return trace(ctx, run, clone.Repo, clone.tip.Hash) })
}

// readCommits brings the commits, and what their messages say, up to date.
func readCommits(ctx context.Context, run *ingest.Run, clones checkouts, options Options, isTeamChanged bool) error {
	db, repoID, home, clone := run.DB, run.Source.ID, clones[0].Repo, clones.fullest()
	now := describe(home, clone, options)
	before, err := now.save(ctx, db, run.Source)
	if err != nil {
		return err
	}
	isRenamed, err := addNames(ctx, run, clones, options.Name)
	if err != nil {
		return err
	}
	isReshaped, err := now.placesCommitsUnlike(ctx, db, repoID, before)
	if err != nil {
		return err
	}
	firstNewID, err := db.NextID(ctx, "commit_rows")
	if err != nil {
		return err
	}
	if err := syncCommits(ctx, run, clone, webURLs(home), isReshaped); err != nil {
		return err
	}
	err = db.Step(ctx, "repo_known_fill", sql.Named("repo_id", repoID),
		sql.Named("read_us", run.Now.UnixMicro()), sql.Named("fetched_us", clone.LastFetched().UnixMicro()))
	if err != nil {
		return err
	}
	readsAnew := !before.marksFixesLike(now)
	if readsAnew && now.MergesOnly && now.FixPattern != nil {
		run.Console.Sayf("%s: with --merges-only, --fix-pattern is tried on merges alone; give --no-merges-only to try it on every commit", home.Root)
	}
	if readsAnew || isRenamed || isTeamChanged || now.remote() != before.remote() { // a message may name a pull request with its repository
		// Old commits may match verdicts now, so the next reconciliation must take them all as new.
		if err := db.Exec(ctx, "UPDATE repos SET revision = revision + 1 WHERE id = ?", repoID); err != nil {
			return err
		}
		firstNewID = 0
	}
	return readMessages(ctx, db, repoID, firstNewID)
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
