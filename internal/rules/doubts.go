package rules

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/calib/calib/internal/rulebook"
)

// doubt names a safeguard that seems to be meant but does not work. Cleaning waits until there is none.
func (w *Workspace) doubt() string {
	return cmp.Or(append([]string{w.Project.Doubt, w.Global.Doubt}, w.unslashed(safeguards)...)...)
}

// gitignoreHabits warns of globs that would match more, were they in a .gitignore.
func (w *Workspace) gitignoreHabits() []string {
	warnings := w.unslashed(func(book *rulebook.Book) []rulebook.Glob {
		globs := slices.Clone(book.Protected)
		for _, rule := range book.Rules {
			globs = append(globs, rule.Glob)
		}
		return globs
	})
	for _, glob := range safeguards(w.Project) {
		if strings.Contains(string(glob), "/") || slices.ContainsFunc(w.files, glob.Matches) {
			continue
		}
		if at := slices.IndexFunc(w.files, func(file string) bool { return glob.Matches(path.Base(file)) }); at >= 0 {
			warnings = append(warnings, fmt.Sprintf("%s: %s matches only at the root, so it does not spare %s; write **/%[2]s", w.Project.Path, glob, w.files[at]))
		}
	}
	return warnings
}

func safeguards(book *rulebook.Book) []rulebook.Glob {
	globs := slices.Clone(book.Protected)
	for _, rule := range book.Rules {
		if !rule.Deletes() {
			globs = append(globs, rule.Glob)
		}
	}
	return globs
}

func (w *Workspace) unslashed(globsOf func(*rulebook.Book) []rulebook.Glob) (warnings []string) {
	for _, book := range []*rulebook.Book{w.Project, w.Global} {
		for _, glob := range globsOf(book) {
			if len(w.filesBelow(string(glob))) > 0 {
				warnings = append(warnings, fmt.Sprintf("%s: %s is a directory, so that glob matches no file; write %[2]s/", book.Path, glob))
			}
		}
	}
	return warnings
}
