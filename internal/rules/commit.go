package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog"
)

// change is the whole content of one commit on top of base.
type change struct {
	base      string
	deletions []string
	writes    map[string][]byte
}

// commit makes the commit in a staging area of its own, and only then brings the user's files up to it.
// Until the commit exists nothing has moved, and once it does it holds both deletions and pointers.
// It returns the commit's hash if there is one, even beside an error.
func (g git) commit(ctx context.Context, c change, message string) (string, error) {
	scratch, err := os.MkdirTemp("", "calib-clean-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	private := git{g.dir, filepath.Join(scratch, "index")}
	tree, err := private.stage(ctx, c)
	if err := cmp.Or(err, g.requireUnchanged(ctx, c)); err != nil {
		return "", fmt.Errorf("nothing was deleted: %w", err)
	}
	_, failure := private.run(ctx, message, "commit", "--quiet", "--file=-")
	ctx = context.WithoutCancel(ctx) // if the commit was made after all, the files must follow it
	head, err := g.run(ctx, "", "rev-parse", "HEAD")
	if err != nil || head == c.base {
		return "", fmt.Errorf("the commit was not made, so nothing was deleted: %w", cmp.Or(failure, err))
	}
	if stray, _ := g.run(ctx, "", "diff-tree", "-r", "--name-only", tree, head); stray != "" {
		if failure != nil { // the new commit is somebody else's
			return "", fmt.Errorf("the commit was not made, so nothing was deleted: %w", failure)
		} else if g.takeBack(ctx, head, c.base) {
			first, _, _ := strings.Cut(stray, "\n")
			return "", fmt.Errorf("a hook changed %s in the commit, so that was taken back and nothing was deleted; have the hook stage nothing", first)
		}
	}
	_, _ = g.run(ctx, "", "update-index", "-q", "--refresh") // it fails if other files are modified, which is no concern here
	if _, err := g.run(ctx, "", "read-tree", "-m", "-u", c.base, head); err != nil {
		return head, fmt.Errorf("the commit was made, but the files are still in place: %w; run `git read-tree -m -u %.12s %.12s`", err, c.base, head)
	}
	return head, failure
}

// takeBack undoes a commit, if it is the only one since base.
func (g git) takeBack(ctx context.Context, head, base string) bool {
	if parent, _ := g.run(ctx, "", "rev-parse", head+"^"); parent != base {
		return false
	}
	_, err := g.run(ctx, "", "update-ref", "-m", "calib: take back a commit that a hook changed", "HEAD", base, head)
	return err == nil
}

// stage returns the tree that the commit must have.
func (g git) stage(ctx context.Context, c change) (tree string, err error) {
	if _, err := g.run(ctx, "", "read-tree", c.base); err != nil {
		return "", err
	}
	var entries strings.Builder
	for _, file := range c.deletions {
		fmt.Fprintf(&entries, "0 %s\t%s\x00", gitlog.Hash{}, file)
	}
	for file, content := range c.writes {
		blob, err := g.run(ctx, string(content), "hash-object", "-w", "--stdin", "--path="+file)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&entries, "100644 %s\t%s\x00", blob, file)
	}
	if _, err := g.run(ctx, entries.String(), "update-index", "-z", "--index-info"); err != nil {
		return "", err
	}
	return g.run(ctx, "", "write-tree")
}

// requireUnchanged looks again, since questions and models may have taken minutes.
func (g git) requireUnchanged(ctx context.Context, c change) error {
	isModified, err := g.modified(ctx)
	if err != nil {
		return err
	}
	for _, file := range slices.AppendSeq(slices.Clone(c.deletions), maps.Keys(c.writes)) {
		if isModified[file] {
			return fmt.Errorf("%s changed while calib was working; run the command again", file)
		}
	}
	head, err := g.run(ctx, "", "rev-parse", "HEAD")
	if err == nil && head != c.base {
		err = errors.New("a commit was made while calib was working; run the command again")
	}
	return err
}
