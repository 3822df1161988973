package takes

import (
	"io/fs"
	"iter"
	"path/filepath"
	"strings"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/takes/page"
)

// What gbrain passes over.
var (
	skippedDirs  = setOf("node_modules vendor dist build venv")
	skippedPages = setOf("README.md index.md log.md schema.md RESOLVER.md")
)

func isMarkdown(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".md" || extension == ".mdx"
}

// pagePaths yields the path of each page under a directory.
func pagePaths(root string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			name := filepath.Base(path)
			switch {
			case err == nil && entry.IsDir() && path != root && (name[0] == '.' || skippedDirs[name]):
				return fs.SkipDir
			case err == nil && (!entry.Type().IsRegular() || !isMarkdown(name) || name[0] == '_' || skippedPages[name]):
				return nil
			case !yield(path, err):
				return fs.SkipAll
			}
			return nil
		})
	}
}

// pageName is a page's path under the root, without its extension.
func pageName(root, path string) string {
	relative, _ := filepath.Rel(root, strings.TrimSuffix(path, filepath.Ext(path)))
	return strings.ToValidUTF8(filepath.ToSlash(relative), "\uFFFD")
}

// hasPages reports whether a directory has a page of its own or one level down.
func hasPages(root string) bool {
	for path, err := range pagePaths(root) {
		if dir := filepath.Dir(path); err == nil && (dir == root || filepath.Dir(dir) == root) {
			return true
		}
	}
	return false
}

// hasTakes reports whether any page under a directory has a takes fence or a list of predictions.
// A test fixture does not make a project's repository a collection of notes, and nor does a stray percentage.
func hasTakes(root string) bool {
	const fewestPredictions = 3
	for path, err := range pagePaths(root) {
		name := pageName(root, path)
		if err != nil || strings.Contains("/"+name, "/testdata/") {
			continue
		}
		text, _ := jsonl.ReadFile(path)
		if p := page.New(name, text); p.Fence().IsOpened || countBets(p.Predictions()) >= fewestPredictions {
			return true
		}
	}
	return false
}

// countBets says how many of the items would become takes.
func countBets(items []page.Item) (n int) {
	for _, item := range items {
		if !item.IsUnfit {
			n++
		}
	}
	return n
}
