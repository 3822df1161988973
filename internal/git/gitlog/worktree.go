package gitlog

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// WorkTree is the files on disk, beside the commit that they were checked out from.
type WorkTree struct {
	*Head
	Dir string

	// ignores holds the patterns in force in each directory seen so far.
	ignores     map[string][]ignorePattern
	ignoredDirs map[string]bool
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
	w := &WorkTree{Head: head, Dir: dir, ignoredDirs: map[string]bool{".": false, "/": false}}
	w.ignores = map[string][]ignorePattern{".": slices.Concat(
		readIgnores(w.excludesFile(), ""),
		readIgnores(filepath.Join(w.commonDir, "info", "exclude"), ""),
		readIgnores(filepath.Join(dir, ".gitignore"), ""))}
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
