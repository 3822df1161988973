package rules

import (
	"bytes"
	"context"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/rules/rulebook"
	"github.com/calib/calib/internal/store"
)

// reference is a file that names one that a rule would delete.
type reference struct {
	From string `json:"from"`
	To   string `json:"to"`

	// IsFromIndex is true of a program's list of files, and IsFromGoing of a file that a rule or a nomination would delete.
	IsFromIndex bool `json:"from_is_an_index,omitempty"`
	IsFromGoing bool `json:"from_may_go_too,omitempty"`
}

const (
	mostReferences = 5
	searchedBytes  = 1 << 20
)

// references finds, for each deletion, the files that would stay and that name one that would go. With all, it does so
// for every nomination, and then adds the references that matter less: those from indexes and from other clutter.
func (w *Workspace) references(ctx context.Context, items []*Item, all bool) ([][]reference, error) {
	going, err := store.Select[string](ctx, w.env.DB,
		"SELECT path FROM governed_files JOIN book_rules ON book_rules.id = rule_id WHERE lifetime <> ?", rulebook.Keep)
	if err != nil {
		return nil, err
	}
	var wanted targets
	claimants := map[string][]int{}
	for i, item := range items {
		if item.Deletes() {
			going = append(going, item.matches...)
		} else if !all {
			continue
		}
		for _, unit := range unitsOf(item.Glob, item.matches...) {
			wanted.add(unit, item.Glob)
			claimants[unit] = append(claimants[unit], i)
		}
	}
	going = distinct(going)
	unsearched := going
	if all {
		unsearched = nil
	}
	references, err := w.searchFor(ctx, wanted, unsearched)
	found, lesser := make([][]reference, len(items)), make([][]reference, len(items))
	for _, r := range references {
		_, r.IsFromGoing = slices.BinarySearch(going, r.From)
		for _, i := range claimants[r.To] {
			switch {
			case items[i].Glob.Matches(r.From):
			// An index lists a document just because it exists. Data that it lists may be loaded through it.
			case !r.IsFromGoing && (!r.IsFromIndex || items[i].Lifetime == rulebook.Temporary):
				found[i] = append(found[i], r)
			case all:
				lesser[i] = append(lesser[i], r)
			}
		}
	}
	for i := range found {
		found[i] = append(found[i], lesser[i]...)
	}
	return found, err
}

// unitsOf names what a glob deletes: each file or, if it claims directories, each run folder or cache.
func unitsOf(glob pathglob.Glob, files ...string) []string {
	if _, isClaim := glob.Directory(); !isClaim {
		return files
	}
	var units []string
	for _, file := range files {
		unit, _ := unitOf(file)
		units = append(units, strings.TrimSuffix(unit, "/"))
	}
	return slices.Compact(units)
}

// targets are the files and folders to search for. The zero value has none.
type targets struct {
	isUnit map[string]bool
	// byLastWord holds one unit for each name and rule, so that a thousand result.json cost no more than one.
	byLastWord map[string][]string
	hasName    map[[2]string]bool
}

func (t *targets) add(unit string, rule pathglob.Glob) {
	if t.isUnit == nil {
		*t = targets{map[string]bool{}, map[string][]string{}, map[[2]string]bool{}}
	}
	t.isUnit[unit] = true
	name := path.Base(unit) // one with a space in it is found by its last word
	if key := [2]string{name, string(rule)}; !t.hasName[key] {
		word := name[strings.LastIndexFunc(name, func(r rune) bool { return r < utf8.RuneSelf && !isInName[r] })+1:]
		t.hasName[key], t.byLastWord[word] = true, append(t.byLastWord[word], unit)
	}
}

// searchFor reads every file that is not going, and lists each of the targets that it names, once.
func (w *Workspace) searchFor(ctx context.Context, wanted targets, going []string) ([]reference, error) {
	going = distinct(going)
	searched := filesWhere(ctx, w.files, func(file string) bool {
		_, isGoing := slices.BinarySearch(going, file)
		return len(wanted.isUnit) > 0 && !isGoing && !strings.HasSuffix(file, "ignore") && path.Base(file) != pointerFile && packageFolderOf(file) == ""
	})
	return inParallel(searched, func(share []string) (found []reference, err error) {
		err = w.readTexts(ctx, share, searchedBytes, func(file string, text []byte) {
			text = bytes.ReplaceAll(text, []byte("%20"), []byte(" "))
			isIndex := sync.OnceValue(func() bool { return isGeneratedIndex(file, text) })
			isListed := map[string]bool{file: true, "": true}
			for bearer, written := range mentions(text, wanted.byLastWord) {
				if ctx.Err() != nil {
					break
				} else if unit := w.unitMeant(wanted, file, written, bearer); !isListed[unit] {
					isListed[unit], found = true, append(found, reference{From: file, To: unit, IsFromIndex: isIndex()})
				}
			}
		})
		return found, err
	})
}

// unitMeant returns the target that a file means by a path, or nothing if that leads to a namesake which stays.
// A path that leads nowhere may be put together by a program, so it counts for bearer, a target of that name.
func (w *Workspace) unitMeant(wanted targets, from, written, bearer string) string {
	readings := []string{path.Join(path.Dir(from), written)}
	if path.Ext(from) != ".md" || !w.hasFile(readings[0]) { // a link in Markdown starts from its own page
		readings = append(readings, path.Clean("./"+written))
	}
	if at := slices.IndexFunc(readings, func(reading string) bool { return wanted.isUnit[reading] }); at >= 0 {
		return readings[at]
	} else if slices.ContainsFunc(readings, w.hasFile) {
		return ""
	}
	for end := written; end != ""; _, end, _ = strings.Cut(end, "/") { // a URL ends in the path
		if wanted.isUnit[end] {
			return end
		}
	}
	return bearer
}

var (
	indexName     = regexp.MustCompile(`(?i)(^|[-_.])(index|manifest|inventory|catalog|sitemap|tree|structure|files|filelist|llms|repomix)([-_.].*)?\.(jsonl?|txt|xml|ya?ml|[ct]sv)$`)
	generatedMark = regexp.MustCompile(`(?i)auto-?generated|automatically generated|generated (by|automatically)|@generated`)
)

// isGeneratedIndex knows a program's list of files by its name, or by a mark at its top.
func isGeneratedIndex(file string, text []byte) bool {
	return indexName.MatchString(path.Base(file)) || generatedMark.Match(text[:min(len(text), 300)])
}

var isInName = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= utf8.RuneSelf || unicode.IsLetter(rune(c)) || strings.ContainsRune(digits+"-_.~", rune(c))
	}
	return table
}()

// mentions yields the units that a text names, each with the path as it is written there, in one pass however many there are.
func mentions(text []byte, byLastWord map[string][]string) iter.Seq2[string, string] {
	return func(yield func(unit, written string) bool) {
		for start, end := 0, 0; end <= len(text); end++ {
			if end < len(text) && isInName[text[end]] {
				continue
			}
			word := bytes.TrimRight(text[start:end], ".") // it may end a sentence
			upToWord := text[:start+len(word)]
			for _, unit := range byLastWord[string(word)] {
				name := path.Base(unit)
				if before, isNamed := bytes.CutSuffix(upToWord, []byte(name)); isNamed && !yield(unit, pathEnding(before)+name) {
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
