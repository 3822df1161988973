package history

import (
	"context"
	"path/filepath"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/secret"
	"github.com/calib/calib/internal/store"
)

type commitRow struct {
	ID, RepoID              int64
	Hash                    string
	ParentCount             int
	IsEdge, IsMainline      bool
	Landing                 int64
	AuthoredUs, CommittedUs int64
	AuthorName, AuthorEmail string
	Subject, Message        string
	MergedBy                *string
	BasePosition            int
	CommitterEmail          string
}

type readCommit struct {
	placement
	gitlog.Commit
	changes []gitlog.Change
}

// storeCommits compares trees on all cores while it writes.
func storeCommits(ctx context.Context, run *ingest.Run, repo *gitlog.Repo, placed []placement) error {
	nextID, err := run.DB.NextID(ctx, "commit_rows")
	if err != nil {
		return err
	}
	w := &commitWriter{
		run: run, nextID: nextID, paths: run.DB.Paths(),
		commits: store.NewInserter[commitRow](run.DB, "commit_rows", ""),
		parents: run.DB.Batch("commit_parents", []string{"commit_id", "position", "parent_hash"}, ""),
		touched: run.DB.Batch("commit_paths", []string{"commit_id", "path_id", "change"}, "ON CONFLICT DO NOTHING"),
	}
	const commitsPerRead = 512
	err = inParts(run.Console.Progress(filepath.Base(repo.Root), int64(len(placed))), placed, commitsPerRead,
		func(part []placement) ([]readCommit, error) {
			commits := make([]readCommit, len(part))
			return commits, repo.Each(ctx, len(part), func(repo *gitlog.Repo, i int) (err error) {
				commits[i], err = w.read(repo, part[i])
				return err
			})
		},
		func(_ []placement, commits []readCommit) (err error) {
			for i := 0; i < len(commits) && err == nil; i++ {
				err = w.write(ctx, commits[i])
			}
			return err
		})
	if err != nil {
		return err
	}
	return store.Flush(ctx, w.commits.Batch, w.parents, w.touched)
}

func (w *commitWriter) read(repo *gitlog.Repo, placed placement) (c readCommit, err error) {
	c.placement = placed
	c.Commit, err = repo.Commit(placed.hash)
	if c.Message = secret.MaskText(c.Message); err != nil || w.run.MessagesOnly {
		return c, err
	}
	continued := c.Commit
	continued.Parents = lineage(c.Parents, placed.basePosition)
	c.changes, err = repo.Changes(continued)
	return c, err
}

type commitWriter struct {
	run              *ingest.Run
	nextID           int64
	paths            *store.Paths
	commits          *store.Inserter[commitRow]
	parents, touched *store.Batch
}

func (w *commitWriter) write(ctx context.Context, c readCommit) error {
	id := w.nextID
	w.nextID++
	for position, parent := range c.Parents {
		if err := w.parents.Add(ctx, id, position+1, parent.String()); err != nil {
			return err
		}
	}
	for _, change := range c.changes {
		pathID, err := w.paths.ID(ctx, change.Path)
		if err != nil {
			return err
		}
		if err := w.touched.Add(ctx, id, pathID, changeName(change)); err != nil {
			return err
		}
	}
	return w.commits.Add(ctx, commitRow{
		ID: id, RepoID: w.run.Source.ID, Hash: c.Hash.String(), ParentCount: len(c.Parents),
		IsEdge: c.IsEdge, IsMainline: c.isMainline(), Landing: c.landing, MergedBy: c.mergedBy, BasePosition: c.basePosition,
		AuthoredUs: c.Authored.UnixMicro(), CommittedUs: c.Committed.UnixMicro(),
		AuthorName: c.AuthorName, AuthorEmail: c.AuthorEmail, Subject: c.Subject(), Message: c.Message, CommitterEmail: c.CommitterEmail,
	})
}

func changeName(change gitlog.Change) string {
	switch {
	case change.Old.IsZero():
		return "added"
	case change.New.IsZero():
		return "deleted"
	}
	return "modified"
}
