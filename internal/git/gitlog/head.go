package gitlog

import (
	"context"
	"slices"
)

// Head is the commit that a work tree has checked out.
type Head struct {
	*Repo
	// Commit is zero in a repository with no commits.
	Commit Commit
	// Files gives the content of each path.
	Files map[string]Hash
}

// OpenHead opens the repository whose work tree is dir.
func OpenHead(dir string) (*Head, error) {
	repo, err := Open(dir)
	if err != nil {
		return nil, err
	}
	head := &Head{Repo: repo}
	if err := head.read(); err != nil {
		repo.Close()
		return nil, err
	}
	return head, nil
}

// Lookup returns the commit that a revision such as HEAD~2, a branch, a tag or a short hash names
// in a work tree, or zero if it names none. Of several revisions, the first that names one counts.
func Lookup(dir string, names ...string) Hash {
	repo, err := Open(dir)
	if err != nil {
		return Hash{}
	}
	defer repo.Close()
	for _, name := range names {
		if hash, err := repo.Revision(name); err == nil && !hash.IsZero() {
			return hash
		}
	}
	return Hash{}
}

func (h *Head) read() error {
	hash, err := h.checkedOut()
	if err != nil || hash.IsZero() {
		return err
	}
	if h.Commit, err = h.Repo.Commit(hash); err != nil {
		return err
	}
	files, err := h.Diff(Hash{}, h.Commit.Tree)
	h.Files = make(map[string]Hash, len(files))
	for _, file := range files {
		h.Files[file.Path] = file.New
	}
	return err
}

// LastCommits finds the commit that last changed each of some committed paths, as `git log -1 -- PATH` does.
func (h *Head) LastCommits(ctx context.Context, paths []string) (map[string]*Commit, error) {
	found := make(map[string]*Commit, len(paths))
	wanted := make(map[string]bool, len(paths))
	for _, path := range paths {
		wanted[path] = true
	}
	return found, h.lastCommits(ctx, h.Commit, wanted, found)
}

func (r *Repo) lastCommits(ctx context.Context, start Commit, wanted map[string]bool, found map[string]*Commit) error {
	for commit := &start; len(wanted) > 0 && ctx.Err() == nil; {
		if len(commit.Parents) == 0 {
			for path := range wanted {
				found[path] = commit
			}
			return nil
		}
		changes, err := r.Changes(*commit)
		if err != nil {
			return err
		}
		changes = slices.DeleteFunc(changes, func(change Change) bool { return !wanted[change.Path] })
		for _, change := range changes {
			delete(wanted, change.Path)
			found[change.Path] = commit
		}
		for _, branch := range commit.Parents[1:] {
			if err := r.lastInBranch(ctx, branch, changes, found); err != nil {
				return err
			}
		}
		parent, err := r.Commit(commit.Parents[0])
		if err != nil {
			return err
		}
		commit = &parent
	}
	return ctx.Err()
}

// lastInBranch follows the files that a merge took over unchanged from a branch.
func (r *Repo) lastInBranch(ctx context.Context, tip Hash, changes []Change, found map[string]*Commit) error {
	branch, err := r.Commit(tip)
	if err != nil {
		return err
	}
	wanted := map[string]bool{}
	for _, change := range changes {
		if blob, err := r.FileAt(branch.Tree, change.Path); err != nil {
			return err
		} else if blob == change.New {
			wanted[change.Path] = true
		}
	}
	return r.lastCommits(ctx, branch, wanted, found)
}
