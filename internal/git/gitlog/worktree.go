package gitlog

import (
	"fmt"
	"os"
	"path/filepath"
)

// WorkTree is the files on disk, beside the commit that they were checked out from.
type WorkTree struct {
	*Head
	Dir string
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
	return &WorkTree{Head: head, Dir: dir}, nil
}

// IsTracked reports whether a path is in the checked-out commit.
func (w *WorkTree) IsTracked(file string) bool {
	_, ok := w.Files[file]
	return ok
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
