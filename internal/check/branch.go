// Package check judges a branch before it is merged, by what became of the changes like it.
package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
)

// Branch is what a revision would bring to the mainline.
type Branch struct {
	// Name is the revision as the user gave it.
	Name string
	// Tip is the branch's own last commit.
	Tip   gitlog.Hash
	Paths []string

	repo     *gitlog.Repo
	mainline gitlog.Tip
	base     gitlog.Hash
	changes  []gitlog.Change
}

// FindBranch compares a revision with its merge base on the mainline. The source has no ID if the repository is not ingested.
func FindBranch(repo *gitlog.Repo, source ingest.Source, name string) (*Branch, error) {
	hash, err := repo.Revision(name)
	if err != nil || hash.IsZero() {
		return nil, cmp.Or(err, fmt.Errorf("%s has no branch, tag or commit named %q; `git branch --all` lists the branches", repo.Root, name))
	}
	b := &Branch{Name: name, repo: repo}
	base, err := b.findBase(hash, ingest.Value(ingest.OptionsOf[history.Options](source).Ref))
	if err != nil {
		return nil, err
	}
	head, err := repo.Commit(hash)
	if err != nil {
		return nil, err
	}
	// A forge checks a pull request out as a trial merge into the mainline, whose hash is never seen again.
	if b.Tip = hash; len(head.Parents) == 2 && head.Parents[0] == base.Hash {
		b.Tip = head.Parents[1]
	}
	b.base = base.Hash
	b.changes, err = repo.Diff(base.Tree, head.Tree)
	for _, change := range b.changes {
		b.Paths = append(b.Paths, change.Path)
	}
	return b, err
}

func (b *Branch) findBase(head gitlog.Hash, ref string) (_ gitlog.Commit, err error) {
	var base gitlog.Hash
	if b.mainline, err = b.repo.Mainline(ref); err == nil {
		base, err = b.repo.MergeBase(b.mainline.Hash, head)
	}
	isOwnMainline := base == head && b.mainline.Ref == "HEAD"
	switch remote := cmp.Or(b.repo.DefaultRemote(), "origin"); {
	case len(b.repo.Edges()) > 0 && (base.IsZero() || isOwnMainline):
		return gitlog.Commit{}, fmt.Errorf("this clone is shallow, and does not show where %s left the mainline; "+
			"run `git fetch --unshallow %s '+refs/heads/*:refs/remotes/%[2]s/*'`, or in GitHub Actions check out with fetch-depth: 0", b.Name, remote)
	case err != nil:
		return gitlog.Commit{}, err
	case base.IsZero():
		return gitlog.Commit{}, fmt.Errorf("%s shares no history with the mainline, %s; name a branch that was made from it", b.Name, b.mainline.Ref)
	}
	return b.repo.Commit(base)
}

// Basis says what was compared.
func (b *Branch) Basis() string {
	return fmt.Sprintf("This compares commit %.10s with %s at %.10s. Uncommitted work is not seen.", b.Tip, b.mainline.Ref, b.base)
}

// obstacle says what about the branch as a whole keeps it from being judged, if anything does.
func (b *Branch) obstacle() string {
	own := slices.IndexFunc(b.Paths, history.IsTeamsOwn)
	switch target := b.repo.OtherTarget(b.mainline); {
	case target != "":
		return fmt.Sprintf("it is to be merged into %s, and calib can judge only what goes into the mainline, %s", target, b.mainline.Ref)
	case len(b.changes) == 0 && b.mainline.Ref == "HEAD":
		return "this clone has no mainline to compare it with; fetch the default branch, or name it with `calib ingest --ref`"
	case len(b.changes) == 0:
		return fmt.Sprintf("it does not differ from the mainline, %s; commit the work on a branch, or name one", b.mainline.Ref)
	case own >= 0:
		return fmt.Sprintf("it changes %s, which decides how later branches are judged", b.Paths[own])
	}
	return ""
}
