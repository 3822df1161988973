package rules

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/rules/rulebook"
)

// doubt names a safeguard that seems to be meant but does not work. Cleaning waits until there is none.
func (w *Workspace) doubt() string {
	return cmp.Or(slices.Concat([]string{w.Project.Doubt, w.Global.Doubt}, w.unslashed(isKeepRule), w.miscased())...)
}

// miscased names the safeguards that match no file, but would in other letter case.
func (w *Workspace) miscased() (doubts []string) {
	for _, glob := range globsOf(w.Project, isKeepRule) {
		if slices.ContainsFunc(w.files, glob.Matches) {
			continue
		}
		lower := pathglob.Glob(strings.ToLower(string(glob)))
		if at := slices.IndexFunc(w.files, func(file string) bool { return lower.Matches(strings.ToLower(file)) }); at >= 0 {
			doubts = append(doubts, fmt.Sprintf("%s: %s does not spare %s, since letter case matters; spell it as the file is", w.Project.Path, glob, w.files[at]))
		}
	}
	return doubts
}

// gitignoreHabits warns of globs that would match more, were they in a .gitignore.
func (w *Workspace) gitignoreHabits(ctx context.Context) []string {
	warnings := w.unslashed(anyRule)
	for _, glob := range globsOf(w.Project, isKeepRule) {
		if ctx.Err() != nil || strings.Contains(string(glob), "/") || slices.ContainsFunc(w.files, glob.Matches) {
			continue
		}
		if at := slices.IndexFunc(w.files, func(file string) bool { return glob.Matches(path.Base(file)) }); at >= 0 {
			warnings = append(warnings, fmt.Sprintf("%s: %s matches only at the root, so it does not spare %s; write **/%[2]s", w.Project.Path, glob, w.files[at]))
		}
	}
	return warnings
}

func anyRule(rulebook.Rule) bool         { return true }
func isKeepRule(rule rulebook.Rule) bool { return !rule.Deletes() }

// globsOf lists a book's protected globs, and those of the rules that count.
func globsOf(book *rulebook.Book, counts func(rulebook.Rule) bool) []pathglob.Glob {
	globs := slices.Clone(book.Protected)
	for _, rule := range book.Rules {
		if counts(rule) {
			globs = append(globs, rule.Glob)
		}
	}
	return globs
}

func (w *Workspace) unslashed(counts func(rulebook.Rule) bool) (warnings []string) {
	for _, book := range []*rulebook.Book{w.Project, w.Global} {
		for _, glob := range globsOf(book, counts) {
			if len(w.filesBelow(string(glob))) > 0 {
				warnings = append(warnings, fmt.Sprintf("%s: %s is a directory, so that glob matches no file; write %[2]s/", book.Path, glob))
			}
		}
	}
	return warnings
}
