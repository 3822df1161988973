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

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-git/go-git/v5/plumbing/format/config"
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

// IsIgnored reports whether git passes over a path, which need not exist.
func (w *WorkTree) IsIgnored(file string, isDir bool) bool {
	if !isDir && w.IsTracked(file) {
		return false
	}
	dir := path.Dir(file)
	return w.isIgnoredDir(dir) || path.Base(file) == ".git" || isExcluded(w.ignoresIn(dir), file, isDir)
}

// isIgnoredDir is asked first, since no pattern brings back what lies in an ignored directory.
func (w *WorkTree) isIgnoredDir(dir string) bool {
	isIgnored, ok := w.ignoredDirs[dir]
	if !ok {
		isIgnored = w.IsIgnored(dir, true)
		w.ignoredDirs[dir] = isIgnored
	}
	return isIgnored
}

func (w *WorkTree) ignoresIn(dir string) []ignorePattern {
	patterns, ok := w.ignores[dir]
	if !ok {
		patterns = append(slices.Clip(w.ignoresIn(path.Dir(dir))), readIgnores(filepath.Join(w.Dir, dir, ".gitignore"), dir+"/")...)
		w.ignores[dir] = patterns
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

// ignorePattern is a line of a .gitignore. go-git's own matcher lets "!dir/" bring back every
// file below that directory, and misreads ** and [!a].
type ignorePattern struct {
	// home is the directory of the .gitignore, with its slash.
	home, glob                       string
	isNegated, isDirOnly, isAnchored bool
}

// toDoublestar bridges the two syntaxes: git has no alternatives, and doublestar no named classes.
var toDoublestar = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`,
	"[:digit:]", "0-9", "[:lower:]", "a-z", "[:upper:]", "A-Z", "[:alpha:]", "a-zA-Z", "[:alnum:]", "0-9a-zA-Z", "[:xdigit:]", "0-9a-fA-F")

// readIgnores passes over a file that cannot be read and a line that is malformed, as git does.
func readIgnores(file, home string) (patterns []ignorePattern) {
	lines, _ := readLines(file)
	for _, line := range lines {
		text := strings.TrimRight(strings.TrimPrefix(line, "\uFEFF"), " ")
		if strings.HasSuffix(text, `\`) && strings.HasSuffix(line, " ") {
			text += " "
		}
		p := ignorePattern{home: home}
		p.glob, p.isNegated = strings.CutPrefix(toDoublestar.Replace(text), "!")
		p.glob, p.isDirOnly = strings.CutSuffix(p.glob, "/")
		p.isAnchored = strings.Contains(p.glob, "/")
		if strings.HasSuffix(p.glob, "/**") {
			p.glob += "/*" // what is in the directory, not the directory itself
		}
		if p.glob = strings.TrimPrefix(p.glob, "/"); p.glob != "" && text[0] != '#' && doublestar.ValidatePattern(p.glob) {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// isExcluded lets the last pattern that matches the path itself decide.
func isExcluded(patterns []ignorePattern, file string, isDir bool) bool {
	name := path.Base(file)
	for _, p := range slices.Backward(patterns) {
		subject := name
		if p.isAnchored {
			subject = strings.TrimPrefix(file, p.home)
		}
		if (isDir || !p.isDirOnly) && doublestar.MatchUnvalidated(p.glob, subject) {
			return !p.isNegated
		}
	}
	return false
}
