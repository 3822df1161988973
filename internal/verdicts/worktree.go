package verdicts

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
)

// commitIn gives the whole hash of the commit that a name means now, since HEAD would mean another tomorrow,
// and the files that it changed. A hash that the work tree lacks is kept, for it may be another repository's.
func commitIn(workTree, name string) (hash string, files []string, err error) {
	found := gitlog.Lookup(workTree, name)
	if found.IsZero() {
		if !hexHash.MatchString(name) {
			err = fmt.Errorf("--commit %s %w", name, ErrNoCommit)
		}
		return name, nil, err
	}
	repo, err := gitlog.Open(workTree)
	if err != nil {
		return "", nil, err
	}
	defer repo.Close()
	commit, err := repo.Commit(found)
	if err != nil {
		return "", nil, err
	}
	changes, err := repo.Changes(commit)
	for _, change := range changes {
		files = append(files, change.Path)
	}
	return found.String(), files, err
}

// fromRoot gives a path as git does. One that exists only as seen from the working directory is taken to mean that.
func fromRoot(root, path string) string {
	if dir, err := ingest.LocatePath(filepath.Dir(path)); err == nil && ingest.Exists(path) && (filepath.IsAbs(path) || !ingest.Exists(filepath.Join(root, path))) {
		if relative, err := filepath.Rel(root, filepath.Join(dir, filepath.Base(path))); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}

// warnOfMissing says which of the paths that a person gave are no file of the work tree or of the commit.
func warnOfMissing(out *console.Console, workTree string, given, changed []string) {
	for _, file := range given {
		name := asGitSpellsIt(file)
		if info, err := os.Stat(filepath.Join(workTree, name)); (err != nil || info.IsDir()) && !slices.Contains(changed, name) {
			out.Notef("%s is not a file here. A fix must touch that very path: directories and globs are not expanded.", file)
		}
	}
}
