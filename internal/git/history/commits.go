package history

import (
	"context"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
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
}

type readCommit struct {
	placement
	gitlog.Commit
	changes []gitlog.Change
}

// storeCommits compares trees on a second goroutine while this one writes.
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
	meter := run.Console.Progress(filepath.Base(repo.Root), int64(len(placed)))
	defer meter.Close()

	commits := make(chan readCommit, 256)
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(commits)
		return readCommits(groupCtx, repo, placed, !run.MessagesOnly, commits)
	})
	group.Go(func() error {
		for commit := range commits {
			if err := w.write(ctx, commit); err != nil {
				return err
			}
			meter.Add(1)
		}
		return store.Flush(ctx, w.commits.Batch, w.parents, w.touched)
	})
	return group.Wait()
}

func readCommits(ctx context.Context, repo *gitlog.Repo, placed []placement, withPaths bool, out chan<- readCommit) (err error) {
	for _, placement := range placed {
		next := readCommit{placement: placement}
		if placement.storedID == 0 {
			if next.Commit, err = repo.Commit(placement.hash); err == nil && withPaths {
				next.changes, err = repo.Changes(next.Commit)
			}
			if err != nil {
				return err
			}
		}
		select {
		case out <- next:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

type commitWriter struct {
	run              *ingest.Run
	nextID           int64
	paths            *store.Paths
	commits          *store.Inserter[commitRow]
	parents, touched *store.Batch
}

func (w *commitWriter) write(ctx context.Context, c readCommit) error {
	if c.storedID != 0 {
		return w.run.DB.Exec(ctx, "UPDATE commit_rows SET landing = ?, is_mainline = ? WHERE id = ?", c.landing, c.isMainline, c.storedID)
	}
	id := w.nextID
	w.nextID++
	w.run.Count("commit", 1)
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
		IsEdge: c.IsEdge, IsMainline: c.isMainline, Landing: c.landing,
		AuthoredUs: c.Authored.UnixMicro(), CommittedUs: c.Committed.UnixMicro(),
		AuthorName: c.AuthorName, AuthorEmail: c.AuthorEmail, Subject: c.Subject(), Message: c.Message,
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
