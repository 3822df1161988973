package gitconfig

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"
)

// ReadFile reads one file, without what it includes. One that does not exist is empty.
func ReadFile(path string) (Config, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	config, err := parse(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	return config, nil
}

// Repository is what the settings in force depend on.
type Repository struct {
	GitDir string
	// Branch is the one that is checked out, if any.
	Branch string
	// Files are its own files of settings.
	Files []string
}

// Load reads the settings of the system, the user, a repository and the environment, with all that they include.
func Load(repo Repository) (Config, error) {
	// An include may depend on a remote that is named later, so a first reading finds the remotes.
	first, err := loader{Repository: repo}.load()
	if err != nil {
		return nil, err
	}
	return loader{repo, first.Across("remote", "url")}.load()
}

type loader struct {
	Repository
	remotes []Entry
}

func (l loader) load() (all Config, err error) {
	for _, path := range slices.Concat(sharedFiles(), l.Files) {
		config, err := l.loadFile(path, 0)
		if err != nil && (slices.Contains(l.Files, path) || !errors.Is(err, fs.ErrPermission)) {
			return nil, err
		}
		all = append(all, config...)
	}
	return append(all, fromEnvironment()...), nil
}

// sharedFiles are the system's and the user's.
func sharedFiles() (paths []string) {
	if !(Config{{Value: os.Getenv("GIT_CONFIG_NOSYSTEM")}}).Bool("", false) {
		paths = append(paths, cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"))
	}
	if path, isSet := os.LookupEnv("GIT_CONFIG_GLOBAL"); isSet {
		return append(paths, path)
	}
	return append(paths, ExpandHome(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), "~/.config")+"/git/config"), ExpandHome("~/.gitconfig"))
}

func fromEnvironment() (config Config) {
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for i := range count {
		parts := strings.Split(os.Getenv("GIT_CONFIG_KEY_"+strconv.Itoa(i)), ".")
		last := len(parts) - 1
		if last == 0 {
			break
		}
		parts[0], parts[last] = strings.ToLower(parts[0]), strings.ToLower(parts[last])
		config = append(config, Entry{strings.Join(parts, "."), os.Getenv("GIT_CONFIG_VALUE_" + strconv.Itoa(i))})
	}
	return config
}

func (l loader) loadFile(path string, depth int) (all Config, err error) {
	const maxDepth = 10 // as in git
	config, err := ReadFile(path)
	if len(config) > 0 && depth > maxDepth {
		return nil, fmt.Errorf("%s includes itself; mend it", path)
	}
	for _, entry := range config {
		all = append(all, entry)
		condition, isConditional := entry.subsection("includeif", "path")
		if entry.Key != "include.path" && (!isConditional || !l.holds(condition, filepath.Dir(path))) {
			continue
		}
		target := ExpandHome(entry.Value)
		if !filepath.IsAbs(target) {
			target = filepath.Dir(path) + "/" + target // Join would undo a ".." before any link is followed
		}
		included, err := l.loadFile(target, depth+1)
		if err != nil {
			return nil, err
		}
		all = append(all, included...)
	}
	return all, err
}

// holds tests the condition of an includeIf section, in a file of the given directory.
func (l loader) holds(condition, dir string) bool {
	switch kind, pattern, _ := strings.Cut(condition, ":"); kind {
	case "onbranch":
		return l.Branch != "" && matches(pattern, l.Branch)
	case "hasconfig":
		pattern, isKnown := strings.CutPrefix(pattern, "remote.*.url:")
		return isKnown && slices.ContainsFunc(l.remotes, func(remote Entry) bool { return matches(pattern, remote.Value) })
	case "gitdir", "gitdir/i":
		if pattern = ExpandHome(pattern); strings.HasPrefix(pattern, "./") {
			pattern = realPath(dir) + pattern[1:]
		} else if !filepath.IsAbs(pattern) {
			pattern = "**/" + pattern
		}
		return slices.ContainsFunc([]string{l.GitDir, realPath(l.GitDir)}, func(gitDir string) bool {
			return matches(pattern, gitDir) || kind == "gitdir/i" && matches(strings.ToLower(pattern), strings.ToLower(gitDir))
		})
	}
	return false
}

func matches(pattern, text string) bool {
	if strings.HasSuffix(pattern, "/") {
		pattern += "**/*"
	}
	isMatch, _ := doublestar.Match(filepath.ToSlash(pattern), filepath.ToSlash(text)) // a malformed pattern matches nothing
	return isMatch
}

func realPath(path string) string {
	resolved, _ := filepath.EvalSymlinks(path)
	return cmp.Or(resolved, path)
}

// ExpandHome reads the ~ or ~user with which a path in a setting may start.
func ExpandHome(path string) string {
	start, rest, _ := strings.Cut(path, "/")
	if home, err := os.UserHomeDir(); start == "~" && err == nil {
		return home + "/" + rest
	}
	if name, ok := strings.CutPrefix(start, "~"); ok && name != "" {
		if owner, err := user.Lookup(name); err == nil {
			return owner.HomeDir + "/" + rest
		}
	}
	return path
}
