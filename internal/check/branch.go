// Package check judges a branch before it is merged, by what became of the changes like it.
package check

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"

	"github.com/calib/calib/internal/git/blame"
	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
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

// content is what decides a branch's class.
type content struct {
	codeLines int
	// substance is nil if the branch cannot be measured, and whyUnmeasured then says why.
	substance     *int
	whyUnmeasured string
}

func (b *Branch) measure(ctx context.Context, db *store.DB, repoID int64) (content, error) {
	if len(b.changes) == 0 {
		why := fmt.Sprintf("it adds nothing to the mainline, %s; commit the work on a branch, or name one", b.mainline.Ref)
		if b.mainline.Ref == "HEAD" {
			why = "this clone has no mainline to compare it with; fetch the default branch, or name it with `calib ingest --ref`"
		}
		return content{whyUnmeasured: why}, nil
	}
	type kind struct {
		Substance int
		IsCode    bool
	}
	kinds, err := store.Select[kind](ctx, db, queries.SQL("branch_kinds"), sql.Named("repo_id", repoID), sql.Named("paths", jsonl.Marshal(b.Paths)))
	if err != nil {
		return content{}, err
	}
	codeLines, substance := 0, 0
	for i, kind := range kinds {
		if substance = max(substance, kind.Substance); !kind.IsCode {
			continue
		}
		added, whyUnread, err := blame.AddedLines(b.repo, b.changes[i])
		if err = cmp.Or(err, ctx.Err()); err != nil || whyUnread != "" {
			return content{whyUnmeasured: fmt.Sprintf("its lines cannot be counted, since %s %s", b.Paths[i], whyUnread)}, err
		}
		codeLines += added
	}
	return content{codeLines: codeLines, substance: &substance}, nil
}
