package gitlog

import (
	"bytes"
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-git/go-git/v5/plumbing/format/config"
)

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
