package history

import (
	"context"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

// placement says where a commit stands: which mainline commit, by position, brought it in, and through which merge.
type placement struct {
	hash         gitlog.Hash
	landing      int64
	mergedBy     *string
	basePosition int
}

func (p placement) isMainline() bool { return p.mergedBy == nil }

type storedCommit struct {
	ID         int64
	Landing    int64
	IsMainline bool
}

// walk works out which commits to place. Only what lies above the part of the mainline
// that has not changed is visited, so a run costs what is new.
type walk struct {
	db      *store.DB
	repo    *gitlog.Repo
	repoID  int64
	ownURLs []string
	// isEmpty spares looking for commits when none that is stored will be kept.
	isEmpty bool
	seen    map[gitlog.Hash]bool
	placed  []placement
}

// syncCommits stores the commits that the tip reaches. Those above the part of the mainline that has not changed are
// dropped first, so that ids always rise in the order of landing. If the history is reshaped, that is all of them.
func syncCommits(ctx context.Context, run *ingest.Run, clone checkout, ownURLs []string, isReshaped bool) (err error) {
	w := &walk{db: run.DB, repo: clone.Repo, repoID: run.Source.ID, ownURLs: ownURLs, seen: map[gitlog.Hash]bool{}, isEmpty: isReshaped}
	chain, landing, err := w.newMainline(ctx, clone.tip.Hash)
	if err != nil {
		return err
	}
	displaced, err := w.dropAbove(ctx, landing)
	if err != nil {
		return err
	}
	for _, hash := range slices.Backward(chain) {
		landing++
		if err := w.land(ctx, hash, landing); err != nil {
			return err
		}
	}
	if err := storeCommits(ctx, run, clone.Repo, w.placed); err != nil {
		return err
	}
	lost := len(slices.DeleteFunc(slices.Clone(displaced), func(hash string) bool { return w.seen[gitlog.ParseHash(hash)] }))
	if run.Count("commit", len(w.placed)-len(displaced)+lost); lost > 0 {
		run.Console.Notef("%s: history was rewritten; %s can no longer be reached and no longer count as evidence",
			clone.Root, render.Count(lost, "commit"))
		if err := w.db.NoteRemnants(ctx); err != nil {
			return err
		}
	}
	if len(w.placed)+len(displaced) > 0 { // a person may have spoken of one of these commits
		if err := w.db.Step(ctx, "corrected_changes_mark"); err != nil {
			return err
		}
	}
	return w.db.Exec(ctx, "DELETE FROM lost_commits WHERE EXISTS (SELECT 1 FROM commit_rows WHERE (hash, repo_id) = (lost_commits.hash, lost_commits.repo_id))")
}

// dropSteps drop the commits that have no landing, and all that rests on those that are gone.
var dropSteps = []string{"commit_orphans_drop", "traces_drop"}

func (w *walk) dropAbove(ctx context.Context, landing int64) (hashes []string, err error) {
	const above = "repo_id = ? AND landing > ?"
	if err := markStale(ctx, w.db, above, w.repoID, landing); err != nil {
		return nil, err
	}
	hashes, err = store.Select[string](ctx, w.db, "UPDATE commit_rows SET landing = NULL WHERE "+above+" RETURNING hash", w.repoID, landing)
	if err != nil || len(hashes) == 0 {
		return nil, err
	}
	return hashes, w.db.Steps(ctx, dropSteps)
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
	base = basePosition(commit.Subject(), len(commit.Parents), w.ownURLs)
	return lineage(commit.Parents, base), base, err
}

// newMainline goes from the tip down to the stored mainline.
// It returns the commits above the meeting point, newest first, and that point's position.
func (w *walk) newMainline(ctx context.Context, hash gitlog.Hash) ([]gitlog.Hash, int64, error) {
	var chain []gitlog.Hash
	for !hash.IsZero() {
		stored, err := w.stored(ctx, hash)
		if err != nil {
			return nil, 0, err
		}
		if stored.IsMainline {
			return chain, stored.Landing, nil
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
		if stored.ID != 0 {
			continue
		}
		parents, base, err := w.parents(next.hash)
		if err != nil {
			return err
		}
		next.basePosition, next.isExpanded = base, true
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
