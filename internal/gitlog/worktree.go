package gitlog

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/config"
	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// WorkTree is the files on disk, beside the commit that they were checked out from.
type WorkTree struct {
	*Head
	Dir string

	// ignores holds the patterns in force in each directory seen so far.
	ignores map[string][]gitignore.Pattern
}

// OpenWorkTree opens the work tree whose top is dir.
func OpenWorkTree(dir string) (*WorkTree, error) {
	head, err := OpenHead(dir)
	if err != nil {
		return nil, err
	}
	if head.gitDir == dir {
		head.Close()
		return nil, fmt.Errorf("%s has no work tree; run this in a checkout", dir)
	}
	w := &WorkTree{Head: head, Dir: dir}
	w.ignores = map[string][]gitignore.Pattern{".": slices.Concat(
		readIgnores(w.excludesFile(), nil),
		readIgnores(filepath.Join(w.commonDir, "info", "exclude"), nil),
		readIgnores(filepath.Join(dir, ".gitignore"), nil))}
	return w, nil
}

// IsTracked reports whether a path is in the checked-out commit.
func (w *WorkTree) IsTracked(file string) bool {
	_, ok := w.Files[file]
	return ok
}

// List returns the files on disk that are tracked or not ignored, in order. It follows no symbolic
// link and enters no other repository.
func (w *WorkTree) List(ctx context.Context) ([]string, error) {
	holdsTracked := map[string]bool{}
	for file := range w.Files {
		for dir := path.Dir(file); !holdsTracked[dir]; dir = path.Dir(dir) {
			holdsTracked[dir] = true
		}
	}
	var files []string
	err := filepath.WalkDir(w.Dir, func(onDisk string, entry fs.DirEntry, err error) error {
		if err != nil || onDisk == w.Dir {
			return err
		}
		file := filepath.ToSlash(strings.TrimPrefix(onDisk[len(w.Dir):], string(filepath.Separator)))
		switch {
		case !entry.IsDir():
			if !w.IsIgnored(file, false) {
				files = append(files, file)
			}
		case !holdsTracked[file] && (w.IsIgnored(file, true) || IsRoot(onDisk)):
			return fs.SkipDir
		default:
			return ctx.Err()
		}
		return nil
	})
	slices.Sort(files)
	return files, err
}

// IsIgnored reports whether git passes over a path, which need not exist.
func (w *WorkTree) IsIgnored(file string, isDir bool) bool {
	if !isDir && w.IsTracked(file) {
		return false
	}
	segments := strings.Split(file, "/")
	for depth, dir := 1, "."; depth <= len(segments); depth++ {
		name := segments[depth-1]
		if name == ".git" || gitignore.NewMatcher(w.ignoresIn(dir)).Match(segments[:depth], isDir || depth < len(segments)) {
			return true
		}
		dir = path.Join(dir, name)
	}
	return false
}

func (w *WorkTree) ignoresIn(dir string) []gitignore.Pattern {
	patterns, ok := w.ignores[dir]
	if !ok {
		patterns = append(slices.Clip(w.ignoresIn(path.Dir(dir))), readIgnores(filepath.Join(w.Dir, dir, ".gitignore"), strings.Split(dir, "/"))...)
		w.ignores[dir] = patterns
	}
	return patterns
}

// readIgnores passes over a file that cannot be read, as git does.
func readIgnores(file string, domain []string) (patterns []gitignore.Pattern) {
	lines, _ := readLines(file)
	for _, line := range lines {
		if line = strings.TrimPrefix(line, "\uFEFF"); strings.TrimSpace(line) != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(line, domain))
		}
	}
	return patterns
}

// excludesFile is the user's own list of what to ignore.
func (w *WorkTree) excludesFile() string {
	home, _ := os.UserHomeDir()
	userDir := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	file := filepath.Join(userDir, "ignore")
	for _, name := range []string{filepath.Join(userDir, "config"), filepath.Join(home, ".gitconfig"), filepath.Join(w.commonDir, "config")} {
		settings := config.New()
		if text, err := os.ReadFile(name); err == nil && config.NewDecoder(bytes.NewReader(text)).Decode(settings) == nil {
			file = cmp.Or(settings.Section("core").Option("excludesfile"), file)
		}
	}
	if below, ok := strings.CutPrefix(file, "~/"); ok {
		return filepath.Join(home, below)
	}
	return file
}

// OperationInProgress names the merge, rebase or the like that the work tree is in the middle of, if any.
func (w *WorkTree) OperationInProgress() string {
	for _, marker := range [][2]string{
		{"rebase-merge", "rebase"}, {"rebase-apply", "rebase"}, {"MERGE_HEAD", "merge"}, {"CHERRY_PICK_HEAD", "cherry-pick"},
		{"REVERT_HEAD", "revert"}, {"BISECT_LOG", "bisection"}, {"index.lock", "command that holds index.lock"},
	} {
		if _, err := os.Lstat(filepath.Join(w.gitDir, marker[0])); err == nil {
			return marker[1]
		}
	}
	return ""
}
