package gitlog

import (
	"cmp"
	"fmt"

	"github.com/go-git/go-git/v5/plumbing"
)

// Tip is the newest commit of the mainline. Its hash is zero in a repository with no commits.
type Tip struct {
	Ref  string
	Hash Hash
	// Doubt says why it may be the wrong branch, if nothing names the default and another could be it.
	Doubt string
	// branch is the local name of the branch, if the tip is one.
	branch string
}

// Mainline finds the line of history to read, whatever is checked out: the given ref, else the default branch.
func (r *Repo) Mainline(ref string) (Tip, error) {
	if ref == "" {
		return r.defaultBranch()
	}
	if tip, err := r.branch(ref); err != nil || !tip.Hash.IsZero() {
		return tip, err
	}
	hash, err := r.Revision(ref)
	if err == nil && hash.IsZero() {
		err = fmt.Errorf("%s has no branch, tag or commit named %q; give --ref one that exists", r.Root, ref)
	}
	return Tip{Ref: ref, Hash: hash}, err
}

// branch returns a branch or, if that is strictly ahead, its remote-tracking branch.
func (r *Repo) branch(name string) (Tip, error) {
	tracking := r.upstreamOf(name).ref
	local, localErr := r.resolve("refs/heads/" + name)
	remote, remoteErr := r.resolve(tracking)
	if err := cmp.Or(localErr, remoteErr); err != nil || remote.IsZero() || remote == local {
		return Tip{Ref: name, Hash: local, branch: name}, err
	}
	ahead := Tip{Ref: plumbing.ReferenceName(tracking).Short(), Hash: remote, branch: name}
	if local.IsZero() {
		return ahead, nil
	}
	if isAhead, err := r.isAncestor(local, remote); err != nil || isAhead {
		return ahead, err
	}
	return Tip{Ref: name, Hash: local, branch: name}, nil
}
