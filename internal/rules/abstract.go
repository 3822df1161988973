package rules

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/calib/calib/internal/pathglob"
)

// What differs from one instance of a class to the next is a UUID, a hash, or digits with the
// separators of a date or time between them.
var (
	hashLike   = regexp.MustCompile(`(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[0-9a-f]{7,}\b`)
	numberLike = regexp.MustCompile(`\d+(?:[-.:Tt]\d+)*Z?`)
)

const anyHash = "[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]*"

// token is a volatile part of a name.
type token struct {
	start, end int
	isHash     bool
	// isStamp is false for a short counter, which may as well be a version or a chapter.
	isStamp bool
}

func tokensOf(name string) (tokens []token) {
	if !strings.ContainsAny(name, digits) {
		return nil
	}
	name = strings.ReplaceAll(name, "_", "-") // \b must see an underscore as a separator
	// Hashes come first, or a date before one would take its leading digits.
	from := 0
	for _, span := range hashLike.FindAllStringIndex(name, -1) {
		if text := name[span[0]:span[1]]; strings.ContainsAny(text, digits) && strings.Trim(text, digits) != "" {
			tokens = append(append(tokens, numbersIn(name[:span[0]], from)...), token{span[0], span[1], true, true})
			from = span[1]
		}
	}
	return append(tokens, numbersIn(name, from)...)
}

func numbersIn(name string, from int) (tokens []token) {
	for _, span := range numberLike.FindAllStringIndex(name[from:], -1) {
		start, end := from+span[0], from+span[1]
		// Digits that start a word, as in .7z, belong to it.
		if end < len(name) && unicode.IsLetter(rune(name[end])) {
			end = start + strings.LastIndexAny(name[start:end], "-.:")
		}
		if end > start {
			text := name[start:end]
			tokens = append(tokens, token{start, end, false, len(text) >= 4 && strings.Trim(text[:4], digits) == "" || len(text) >= 8})
		}
	}
	return tokens
}

const digits = "0123456789"

var adjacentStars = regexp.MustCompile(`\*([-_.]?(\[0-9\]|` + regexp.QuoteMeta(strings.TrimSuffix(anyHash, "*")) + `)?\*)+`)

// abstractSegment puts a wildcard in place of each volatile part of one segment of a glob. A tight
// wildcard also says how the part starts. One at the start of a name always does, since runs/*/ would claim every sibling.
func abstractSegment(segment pathglob.Glob, withCounters, isTight bool) pathglob.Glob {
	abstracted := segment.MapLiterals(func(literal string, offset int) string {
		for _, t := range slices.Backward(tokensOf(literal)) {
			star := "*"
			switch {
			case !t.isStamp && (!withCounters || isInExtension(string(segment), offset+t.start)):
				continue
			case !isTight && offset+t.start > 0:
			case t.isHash:
				star = anyHash
			default:
				star = "[0-9]*"
			}
			literal = literal[:t.start] + star + literal[t.end:]
		}
		return literal
	})
	if abstracted == segment {
		return segment
	}
	return pathglob.Glob(adjacentStars.ReplaceAllString(string(abstracted), "*"))
}

// isInExtension is true for the digits of .mp4 and *.001, but not for that of .log.1.
func isInExtension(name string, at int) bool {
	dot := strings.LastIndexByte(name, '.')
	return dot > 0 && (at > dot+1 || at > dot && name[dot-1] == '*')
}

// generalize abstracts a glob's dates, timestamps, hashes, UUIDs and counters. In a directory's name
// a counter is abstracted only beside a word such as "run", since api/v2 is not one of a series.
func generalize(glob pathglob.Glob, isTight bool) pathglob.Glob {
	segments := strings.Split(string(glob), "/")
	for i, segment := range segments {
		withCounters := i == len(segments)-1 || isNamedForRuns(segments[:i+1])
		segments[i] = string(abstractSegment(pathglob.Glob(segment), withCounters, isTight))
	}
	return pathglob.Glob(strings.Join(segments, "/"))
}

// isNamedForRuns reports whether a directory, or the one that holds it, has a name such as "runs".
func isNamedForRuns(dir []string) bool {
	return runWords.firstIn(strings.Join(dir[max(0, len(dir)-2):], "/")) != ""
}
