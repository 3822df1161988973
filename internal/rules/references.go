package rules

import (
	"bytes"
	"context"
	"iter"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/calib/calib/internal/rules/rulebook"
	"github.com/calib/calib/internal/store"
)

// reference is a file that names one that a rule would delete.
type reference struct {
	From string `json:"from"`
	To   string `json:"to"`
}

const (
	mostReferences = 5
	searchedBytes  = 1 << 20
)

// target is a file, or a directory that is claimed whole, and the nomination that claims it.
type target struct {
	unit string
	item int
}

// references searches every file that would stay for the names of those that would go.
func (w *Workspace) references(ctx context.Context, root *os.Root, items []*Item) ([][]reference, error) {
	going, err := store.Select[string](ctx, w.env.DB,
		"SELECT path FROM governed_files JOIN book_rules ON book_rules.id = rule_id WHERE lifetime <> ?", rulebook.Keep)
	if err != nil {
		return nil, err
	}
	targets := map[string][]target{}
	for i, item := range items {
		if item.Deletes() {
			going = append(going, item.matches...)
			for _, unit := range unitsOf(item) {
				// A name with a space in it is found by its last part.
				name := path.Base(unit)
				key := name[strings.LastIndexFunc(name, func(r rune) bool { return r < utf8.RuneSelf && !isInName[r] })+1:]
				targets[key] = append(targets[key], target{unit, i})
			}
		}
	}
	slices.Sort(going)
	found, buffer := make([][]reference, len(items)), make([]byte, searchedBytes)
	for _, file := range w.files {
		if len(targets) == 0 || ctx.Err() != nil {
			break
		}
		if _, isGoing := slices.BinarySearch(going, file); isGoing || strings.HasSuffix(file, "ignore") || path.Base(file) == pointerFile {
			continue
		}
		for t, written := range mentions(readText(root, file, buffer), targets) {
			if _, isFile := slices.BinarySearch(w.files, written); isFile && !strings.HasSuffix("/"+t.unit, "/"+written) {
				continue // it is the path of a namesake
			}
			if r := (reference{file, t.unit}); len(found[t.item]) < mostReferences && !slices.Contains(found[t.item], r) {
				found[t.item] = append(found[t.item], r)
			}
		}
	}
	return found, ctx.Err()
}

func unitsOf(item *Item) []string {
	if _, isClaim := item.Glob.Directory(); !isClaim {
		return item.matches
	}
	var units []string
	for _, file := range item.matches {
		unit, _ := unitOf(file)
		units = append(units, strings.TrimSuffix(unit, "/"))
	}
	return slices.Compact(units)
}

var isInName = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= utf8.RuneSelf || unicode.IsLetter(rune(c)) || strings.ContainsRune(digits+"-_.~", rune(c))
	}
	return table
}()

// mentions yields the targets that a text names, each with the path as it is written there, in one pass however many there are.
func mentions(text []byte, targets map[string][]target) iter.Seq2[target, string] {
	return func(yield func(target, string) bool) {
		for start, end := 0, 0; end <= len(text); end++ {
			if end < len(text) && isInName[text[end]] {
				continue
			}
			word := bytes.TrimRight(text[start:end], ".") // it may end a sentence
			for _, t := range targets[string(word)] {
				if bytes.HasSuffix(text[:start+len(word)], []byte(path.Base(t.unit))) && !yield(t, pathEnding(text[:start+len(word)])) {
					return
				}
			}
			start = end + 1
		}
	}
}

const longestPath = 4096

// pathEnding returns the path with which a text ends.
func pathEnding(text []byte) string {
	start := len(text)
	for start > max(0, len(text)-longestPath) && (isInName[text[start-1]] || text[start-1] == '/') {
		start--
	}
	return string(text[start:])
}
