package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/calib/calib/internal/render"
)

// git runs the user's own git, so that their ignore rules, identity, hooks and signing apply.
type git struct {
	dir string
	// index, if set, stands in for the user's staging area.
	index string
}

func (w *Workspace) git() git { return git{dir: w.root()} }

var errNoGit = errors.New("git is not on the PATH")

func (g git) run(ctx context.Context, stdin string, args ...string) (string, error) {
	// A file monitor is a program that the repository names, and merely looking must not start it.
	command := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor="}, args...)...)
	command.Dir, command.Stdin = g.dir, strings.NewReader(stdin)
	// Asked to stop, git removes its locks. A hook of its own may run on, and is not waited for.
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.WaitDelay = time.Second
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
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return strings.TrimSuffix(string(out), "\n"), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", errNoGit
	}
	return "", fmt.Errorf("git failed (%w), saying %q", err, render.Shorten(strings.TrimSpace(stderr.String()+string(out)), 500))
}

// list runs a command that ends each entry with a NUL.
func (g git) list(ctx context.Context, stdin string, args ...string) ([]string, error) {
	out, err := g.run(ctx, stdin, args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

// modified finds the files, of all or of those given, that may differ from the last commit.
func (g git) modified(ctx context.Context, only ...string) (map[string]bool, error) {
	status, err := g.list(ctx, "", append([]string{"--no-optional-locks", "--literal-pathspecs", "status", "--porcelain", "-z", "--no-renames", "-uno", "--"}, only...)...)
	if err != nil {
		return nil, err
	}
	tagged, err := g.list(ctx, "", append([]string{"--literal-pathspecs", "ls-files", "-v", "-z", "--"}, only...)...)
	isModified := map[string]bool{}
	for _, entry := range status {
		isModified[entry[len("XY "):]] = true
	}
	// Status says nothing of a file that git was told to assume unchanged.
	for _, entry := range tagged {
		if entry[0] != 'H' {
			isModified[entry[len("H "):]] = true
		}
	}
	return isModified, err
}

// unrestorable finds the files that git would not give back as they are, since a filter such as nbstripout strips them on commit.
func (g git) unrestorable(ctx context.Context, files []string) (map[string]bool, error) {
	answers, err := g.list(ctx, strings.Join(files, "\x00"), "check-attr", "-z", "--stdin", "filter")
	isLossy := map[string]bool{}
	for answer := range slices.Chunk(answers, 3) {
		// Asking LFS for a file could download it.
		if file := answer[0]; !slices.Contains([]string{"unspecified", "unset", "lfs"}, answer[len(answer)-1]) {
			restored, gitErr := g.run(ctx, "", "cat-file", "--filters", "HEAD:"+file)
			onDisk, readErr := os.ReadFile(filepath.Join(g.dir, file))
			isLossy[file] = gitErr != nil || readErr != nil || restored != strings.TrimSuffix(string(onDisk), "\n")
		}
	}
	return isLossy, cmp.Or(err, ctx.Err())
}

// ignored finds the paths that an ignore pattern names. They need not exist, and a directory ends in a slash.
func (g git) ignored(ctx context.Context, paths ...string) (map[string]bool, error) {
	var asked strings.Builder
	for _, file := range paths {
		asked.WriteString("./" + file + "\x00") // bare, a leading colon would be pathspec magic
	}
	found, err := g.list(ctx, asked.String(), "check-ignore", "--no-index", "-z", "--stdin")
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		err = nil // none is ignored
	}
	isIgnored := map[string]bool{}
	for _, file := range found {
		isIgnored[strings.TrimPrefix(file, "./")] = true
	}
	return isIgnored, err
}
