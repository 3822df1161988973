package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/render"
)

// git runs the user's own git, so that their identity, hooks and signing apply.
type git struct {
	dir string
	// index, if set, stands in for the user's staging area.
	index string
}

func (w *Workspace) git() git { return git{dir: w.root()} }

func (g git) run(ctx context.Context, stdin string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir, command.Stdin = g.dir, strings.NewReader(stdin)
	// A hook that runs calib has these set, perhaps for another repository.
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}, name)
	})
	if g.index != "" {
		command.Env = append(command.Env, "GIT_INDEX_FILE="+g.index)
	}
	var stderr strings.Builder
	command.Stderr = &stderr
	out, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("cleaning needs git, which is not on the PATH; install it")
	} else if err != nil {
		return "", fmt.Errorf("git failed (%w), saying %q", err, render.Shorten(strings.TrimSpace(stderr.String()+string(out)), 500))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

// modified finds the files, of all or of those given, that may differ from the last commit.
func (g git) modified(ctx context.Context, only ...string) (map[string]bool, error) {
	status, err := g.run(ctx, "", append([]string{"--no-optional-locks", "--literal-pathspecs", "status", "--porcelain", "-z", "--no-renames", "-uno", "--"}, only...)...)
	if err != nil {
		return nil, err
	}
	tagged, err := g.run(ctx, "", append([]string{"--literal-pathspecs", "ls-files", "-v", "-z", "--"}, only...)...)
	isNUL := func(r rune) bool { return r == 0 }
	isModified := map[string]bool{}
	for entry := range strings.FieldsFuncSeq(status, isNUL) {
		isModified[entry[len("XY "):]] = true
	}
	// Status says nothing of a file that git was told to assume unchanged.
	for entry := range strings.FieldsFuncSeq(tagged, isNUL) {
		if entry[0] != 'H' {
			isModified[entry[len("H "):]] = true
		}
	}
	return isModified, err
}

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
	ctx = context.WithoutCancel(ctx) // Ctrl-C reaches git itself, which stops cleanly
	_, failure := private.run(ctx, message, "commit", "--quiet", "--file=-")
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
