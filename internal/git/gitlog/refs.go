package gitlog

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// Tip is the newest commit of the mainline. Its hash is zero in a repository with no commits.
type Tip struct {
	Ref  string
	Hash Hash
	// branch is the local name of the branch, if the tip is one.
	branch string
}

// Mainline finds the line of history to read, whatever is checked out: the given ref, else the
// branch that origin/HEAD names, main, master, or HEAD.
func (r *Repo) Mainline(ref string) (Tip, error) {
	branches := []string{ref}
	if ref == "" {
		branches = []string{"main", "master"}
		if head, err := r.refs.Ref("refs/remotes/origin/HEAD"); err == nil && head.Type() == plumbing.SymbolicReference {
			branches = slices.Insert(branches, 0, strings.TrimPrefix(head.Target().String(), "refs/remotes/origin/"))
		}
	}
	for _, branch := range branches {
		if tip, err := r.branch(branch); err != nil || !tip.Hash.IsZero() {
			return tip, err
		}
	}
	name := cmp.Or(ref, "HEAD")
	hash, err := r.revision(name)
	if err == nil && hash.IsZero() && ref != "" {
		err = fmt.Errorf("%s has no branch, tag or commit named %q; give --ref one that exists", r.Root, ref)
	}
	tip := Tip{Ref: name, Hash: hash}
	if head, err := r.refs.Ref(plumbing.HEAD); err == nil && ref == "" {
		tip.branch = head.Target().Short()
	}
	return tip, err
}

// upstream is the branch of a remote that a local branch follows.
type upstream struct{ remote, branch string }

func (u upstream) tracking() string { return u.remote + "/" + u.branch }

func (r *Repo) upstreamOf(branch string) upstream {
	settings := r.config.Section("branch").Subsection(branch)
	if name, isBranch := strings.CutPrefix(settings.Option("merge"), "refs/heads/"); isBranch && settings.Option("remote") != "." {
		return upstream{settings.Option("remote"), name}
	}
	return upstream{"origin", branch}
}

// branch returns a branch or, if that is strictly ahead, its remote-tracking branch.
func (r *Repo) branch(name string) (Tip, error) {
	tracking := r.upstreamOf(name).tracking()
	local, localErr := r.resolve("refs/heads/" + name)
	remote, remoteErr := r.resolve("refs/remotes/" + tracking)
	if err := errors.Join(localErr, remoteErr); err != nil || remote.IsZero() || remote == local {
		return Tip{name, local, name}, err
	}
	if local.IsZero() {
		return Tip{tracking, remote, name}, nil
	}
	if isAhead, err := r.isAncestor(local, remote); err != nil || isAhead {
		return Tip{tracking, remote, name}, err
	}
	return Tip{name, local, name}, nil
}

func (r *Repo) revision(name string) (Hash, error) {
	if plumbing.IsHash(name) {
		return r.peel(ParseHash(name))
	}
	for _, prefix := range []string{"", "refs/", "refs/tags/", "refs/remotes/"} {
		if full := prefix + name; full == "HEAD" || strings.HasPrefix(full, "refs/") {
			if hash, err := r.resolve(full); err != nil || !hash.IsZero() {
				return hash, err
			}
		}
	}
	return Hash{}, nil
}

// resolve returns the commit that a full ref names, or zero if there is no such ref.
func (r *Repo) resolve(name string) (Hash, error) {
	const maxLinks = 5
	for range maxLinks {
		ref, err := r.refs.Ref(plumbing.ReferenceName(name))
		switch {
		case errors.Is(err, plumbing.ErrReferenceNotFound):
			return Hash{}, nil
		case err != nil:
			return Hash{}, fmt.Errorf("cannot read %s in %s: %w", name, r.Root, err)
		case ref.Type() == plumbing.SymbolicReference:
			name = ref.Target().String()
		case ref.Hash().IsZero():
			return Hash{}, fmt.Errorf("%s in %s is damaged; run `git fsck` there", name, r.Root)
		default:
			return r.peel(ref.Hash())
		}
	}
	return Hash{}, fmt.Errorf("%s in %s points at itself; run `git fsck` there", name, r.Root)
}

// peel follows annotated tags.
func (r *Repo) peel(hash Hash) (Hash, error) {
	if found, err := r.object(hash); err == nil && found.kind == plumbing.TagObject {
		target, _, _ := bytes.Cut(bytes.TrimPrefix(found.data, []byte("object ")), []byte("\n"))
		return r.peel(ParseHash(string(target)))
	}
	_, err := r.read(hash, plumbing.CommitObject)
	return hash, err
}

// isAncestor walks down from both commits, newest first, until all that is left lies below the older.
// Dates only steer the walk, so the answer holds when they are out of order.
func (r *Repo) isAncestor(older, newer Hash) (bool, error) {
	isBelowOlder := map[Hash]bool{}
	var queue []Commit
	visit := func(hash Hash, isBelow bool) error {
		if wasBelow, isSeen := isBelowOlder[hash]; isSeen && (wasBelow || !isBelow) {
			return nil
		}
		isBelowOlder[hash] = isBelow
		commit, err := r.Commit(hash)
		at, _ := slices.BinarySearchFunc(queue, commit, func(a, b Commit) int { return a.Committed.Compare(b.Committed) })
		queue = slices.Insert(queue, at, commit)
		return err
	}
	err := errors.Join(visit(older, true), visit(newer, false))
	for err == nil && slices.ContainsFunc(queue, func(c Commit) bool { return !isBelowOlder[c.Hash] }) {
		commit := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		if slices.Contains(commit.Parents, older) {
			return true, nil
		}
		for _, parent := range commit.Parents {
			err = errors.Join(err, visit(parent, isBelowOlder[commit.Hash]))
		}
	}
	return false, err
}
