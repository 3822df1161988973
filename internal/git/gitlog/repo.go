// Package gitlog reads git repositories as git does. It never writes to one.
package gitlog

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/calib/calib/internal/git/gitlog/gitconfig"
)

// Hash names an object.
type Hash = plumbing.Hash

// ParseHash reads a full hash.
func ParseHash(hex string) Hash { return plumbing.NewHash(hex) }

// Repo is an open repository. It serves one goroutine; Fork makes one for another.
//
// It is put together from go-git's parts because go-git's own Open refuses ordinary repositories,
// such as sparse checkouts, over settings that reading history does not need.
type Repo struct {
	// Root is the main work tree or, for a bare repository, its directory. Linked work trees share it.
	Root string

	// gitDir is the work tree's own, and commonDir what all work trees share.
	gitDir, commonDir string
	config            gitconfig.Config
	reader            *reader
	isFork            bool
	shape
}

// IsRoot reports whether a directory is the top of a work tree or a bare repository.
func IsRoot(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil || isGitDir(dir)
}

func isGitDir(dir string) bool {
	for _, name := range []string{"HEAD", "objects", "refs"} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err != nil {
			return false
		}
	}
	return true
}

// IsInGitDir reports whether a file is among those that git keeps a repository in.
func IsInGitDir(file string) bool {
	root, ok := FindRoot(filepath.Dir(file))
	return ok && (isGitDir(root) || file == filepath.Join(root, ".git"))
}

// FindRoot returns the top of the work tree or bare repository that holds dir.
func FindRoot(dir string) (string, bool) {
	for ; !IsRoot(dir); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return "", false
		}
	}
	return dir, true
}

// Open opens the repository whose root is dir. Variables such as GIT_DIR play no part.
func Open(dir string) (*Repo, error) {
	if !IsRoot(dir) {
		return nil, fmt.Errorf("%s is not the root of a git repository; name the directory that holds .git", dir)
	}
	repo := &Repo{}
	if err := repo.open(dir); err != nil {
		return nil, fmt.Errorf("cannot read the repository %s: %w", dir, err)
	}
	return repo, nil
}

func (r *Repo) open(dir string) error {
	if err := r.locate(dir); err != nil {
		return err
	}
	if err := r.readConfig(); err != nil {
		return err
	}
	if err := r.readShape(); err != nil {
		return err
	}
	objects, err := openObjects(filepath.Join(r.commonDir, "objects"))
	if err != nil {
		return err
	}
	r.reader = objects.newReader()
	if err = cmp.Or(r.checkFaults(), r.checkLoops()); err != nil {
		r.Close()
	}
	return err
}

// checkFaults refuses a repository whose mainline is in an alternate or a pack that cannot be opened.
func (r *Repo) checkFaults() error {
	if len(r.reader.faults) > 0 {
		if _, err := r.Mainline(""); errors.Is(err, ErrMissing) {
			return r.reader.faults[0]
		}
	}
	return nil
}

// Fork returns a reader for one more goroutine. It shares the open packs and one cache of bounded
// size, needs no Close, and works until the repository is closed. Any goroutine may call Fork.
func (r *Repo) Fork() *Repo {
	fork := *r
	fork.reader, fork.isFork = r.reader.newReader(), true
	return &fork
}

func (r *Repo) locate(dir string) (err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	gitDir := filepath.Join(dir, ".git")
	if info, err := os.Stat(gitDir); err != nil {
		gitDir = dir
	} else if !info.IsDir() {
		gitDir = follow(gitDir, "gitdir: ")
	}
	r.gitDir, r.commonDir = gitDir, gitDir
	if linked := follow(filepath.Join(gitDir, "commondir"), ""); linked != "" {
		r.commonDir = linked
	}
	if gitDir == "" || !isGitDir(r.commonDir) {
		return errors.New("its .git does not lead to a git directory; run `git worktree repair` there, or clone it again")
	}
	switch {
	case filepath.Base(r.commonDir) == ".git" && (gitDir == dir || r.commonDir != gitDir):
		r.Root = filepath.Dir(r.commonDir)
	case r.commonDir != gitDir:
		r.Root = r.commonDir
	default:
		r.Root = dir
	}
	r.Root, err = filepath.EvalSymlinks(r.Root)
	return err
}

// follow reads a file that holds a path, which may be relative to the file.
func follow(pointer, prefix string) string {
	lines, _ := readLines(pointer)
	if len(lines) == 0 {
		return ""
	}
	return resolve(filepath.Dir(pointer), strings.TrimPrefix(lines[0], prefix))
}

func resolve(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	if resolved, err := filepath.EvalSymlinks(base); err == nil {
		base = resolved
	}
	return filepath.Join(base, path)
}

// readLines returns the non-empty lines of a file that may not exist.
func readLines(path string) ([]string, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' }), err
}

// Close releases the repository's files.
func (r *Repo) Close() {
	if !r.isFork {
		r.reader.close()
	}
}

// Names returns the repository's name, then the names of its linked work trees.
func (r *Repo) Names() []string {
	names := []string{filepath.Base(r.Root)}
	if r.Root == r.commonDir {
		names[0] = strings.TrimSuffix(names[0], ".git")
	}
	linked, _ := os.ReadDir(filepath.Join(r.commonDir, "worktrees"))
	for _, entry := range linked {
		if dotGit := follow(filepath.Join(r.commonDir, "worktrees", entry.Name(), "gitdir"), ""); dotGit != "" {
			names = append(names, filepath.Base(filepath.Dir(dotGit)))
		}
	}
	return names
}
