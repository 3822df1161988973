package history

import (
	"context"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

// placement says where a commit stands: which mainline commit, by position, brought it in, and through which merge.
type placement struct {
	hash         gitlog.Hash
	landing      int64
	mergedBy     *string
	basePosition int
	// storedID is set for a commit that is in the database already.
	storedID int64
}

func (p placement) isMainline() bool { return p.mergedBy == nil }

type storedCommit struct {
	ID         int64
	Landing    *int64
	IsMainline bool
}

// walk works out which commits to place. Only what lies above the part of the mainline
// that has not changed is visited, so a run costs what is new.
type walk struct {
	db      *store.DB
	repo    *gitlog.Repo
	repoID  int64
	ownURLs []string
	isEmpty bool
	seen    map[gitlog.Hash]bool
	placed  []placement
}

// syncCommits stores the commits that the tip reaches, and reports whether any that were stored have moved or gone.
// If the repository is reshaped, every commit is read again.
func syncCommits(ctx context.Context, run *ingest.Run, repo *gitlog.Repo, tip gitlog.Hash, isReshaped bool) (isRewritten bool, err error) {
	w := &walk{db: run.DB, repo: repo, repoID: run.Source.ID, ownURLs: webURLs(repo), seen: map[gitlog.Hash]bool{}}
	if w.isEmpty, err = store.One[bool](ctx, w.db, "SELECT NOT EXISTS (SELECT 1 FROM commit_rows WHERE repo_id = ?)", w.repoID); err != nil {
		return false, err
	}
	chain, landing, err := w.newMainline(ctx, tip, isReshaped)
	if err != nil {
		return false, err
	}
	displaced, err := store.Select[int64](ctx, w.db,
		"UPDATE commit_rows SET landing = NULL, is_mainline = 0 WHERE repo_id = ? AND landing > ? RETURNING id", w.repoID, landing)
	if err != nil {
		return false, err
	}
	for _, hash := range slices.Backward(chain) {
		landing++
		if err := w.land(ctx, hash, landing); err != nil {
			return false, err
		}
	}
	if err := storeCommits(ctx, run, repo, w.placed, isReshaped); err != nil || len(displaced) == 0 {
		return false, err
	}
	lost, err := store.One[int](ctx, w.db,
		"SELECT count(*) FROM commit_rows WHERE landing IS NULL AND id IN (SELECT value FROM json_each(?))", jsonl.Marshal(displaced))
	if err != nil {
		return false, err
	} else if lost > 0 {
		run.Console.Notef("%s: history was rewritten; %s can no longer be reached and no longer count as evidence",
			repo.Root, render.Count(lost, "commit"))
	}
	return true, w.db.Step(ctx, "commit_orphans_drop")
}

func (w *walk) stored(ctx context.Context, hash gitlog.Hash) (storedCommit, error) {
	if w.isEmpty {
		return storedCommit{}, ctx.Err()
	}
	return store.One[storedCommit](ctx, w.db, "SELECT id, landing, is_mainline FROM commit_rows WHERE hash = ? AND repo_id = ?", hash.String(), w.repoID)
}

// parents returns a commit's parents, starting with the one that it continues.
func (w *walk) parents(hash gitlog.Hash) (parents []gitlog.Hash, base int, err error) {
	commit, err := w.repo.Commit(hash)
	base = basePosition(commit, w.ownURLs)
	return lineage(commit.Parents, base), base, err
}

// newMainline goes from the tip down to the stored mainline.
// It returns the commits above the meeting point, newest first, and that point's position.
func (w *walk) newMainline(ctx context.Context, hash gitlog.Hash, isReshaped bool) ([]gitlog.Hash, int64, error) {
	var chain []gitlog.Hash
	for !hash.IsZero() {
		stored, err := w.stored(ctx, hash)
		if err != nil {
			return nil, 0, err
		}
		if stored.IsMainline && !isReshaped {
			return chain, *stored.Landing, nil
		}
		parents, _, err := w.parents(hash)
		if err != nil {
			return nil, 0, err
		}
		chain, hash = append(chain, hash), gitlog.Hash{}
		if len(parents) > 0 {
			hash = parents[0]
		}
	}
	return chain, 0, nil
}

// land places a mainline commit and all that it brought in, parents before children.
func (w *walk) land(ctx context.Context, top gitlog.Hash, landing int64) error {
	type visit struct {
		placement
		isExpanded bool
	}
	for stack := []visit{{placement: placement{hash: top, landing: landing}}}; len(stack) > 0; {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if next.isExpanded {
			w.placed = append(w.placed, next.placement)
			continue
		}
		if w.seen[next.hash] {
			continue
		}
		w.seen[next.hash] = true
		stored, err := w.stored(ctx, next.hash)
		if err != nil {
			return err
		}
		if stored.Landing != nil {
			continue
		}
		parents, base, err := w.parents(next.hash)
		if err != nil {
			return err
		}
		next.storedID, next.basePosition, next.isExpanded = stored.ID, base, true
		stack = append(stack, next)
		// The parent that it continues is visited first, so what is left for the others is what this merge brought in.
		for i, parent := range slices.Backward(parents) {
			mergedBy := next.mergedBy
			if i > 0 {
				mergedBy = new(next.hash.String())
			}
			stack = append(stack, visit{placement: placement{hash: parent, landing: landing, mergedBy: mergedBy}})
		}
	}
	return nil
}
