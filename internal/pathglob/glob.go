// Package pathglob matches the globs by which users name files.
package pathglob

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/calib/calib/internal/render"
)

// Glob names files from the repository's root. A trailing slash claims a directory and all below it.
type Glob string

// Matching backtracks, so these limits keep it quick.
const (
	longestGlob      = 1000
	mostAlternatives = 16
	mostDoubleStars  = 4
)

const class = `\[[!^]?\]?(?:\\.|[^\]\\])*\]`

var (
	// wildcard also matches an escape, so that what is left of a glob is plain text.
	wildcard       = regexp.MustCompile(`\\.|` + class + `|\{(?:\\.|` + class + `|[^[\\])*\}|[*?]+`)
	outsideTheRoot = regexp.MustCompile(`^(/|~/|[A-Za-z]:[/\\])|(^|[/{,])\.\.([/},]|$)`)
	emptySegment   = regexp.MustCompile(`//|(^|/)\.(/|$)`)
	escape         = regexp.MustCompile(`\\[][{}\\?,! ]`)
)

// Check refuses a glob that is malformed, or that would silently match nothing.
func (g Glob) Check() error {
	text, fault := string(g), ""
	switch {
	case text == "":
		fault = "is empty; name the files, as in logs/*.log"
	case len(text) > longestGlob || alternatives(text) > mostAlternatives || strings.Count(text, "**") > mostDoubleStars:
		fault = fmt.Sprintf("is past the limits of %d bytes, %d alternatives and %d **; split it into several", longestGlob, mostAlternatives, mostDoubleStars)
	case outsideTheRoot.MatchString(escape.ReplaceAllString(text, "_")):
		fault = "reaches outside the repository; write it from the root, with no .. and no leading /"
	case strings.Contains(escape.ReplaceAllString(text, ""), `\`):
		fault = "holds a backslash; separate directories with /, and write a literal star as [*]"
	case emptySegment.MatchString(text):
		fault = "holds ./ or //; leave that out"
	case strings.TrimSpace(text) != text || render.Escape(text) != text:
		fault = "holds a control character, or a space at one end; take that out, or put ? in its place"
	case text[0] == '!':
		fault = "starts with !, but globs cannot be negated; write a keep rule for the exception"
	case !doublestar.ValidatePattern(text):
		fault = "has a [ or { that is not closed; close it, or put a backslash before it"
	default:
		return nil
	}
	return fmt.Errorf("the glob %q %s", render.Shorten(text, 100), fault)
}

func alternatives(glob string) int {
	if glob = escape.ReplaceAllString(glob, ""); !strings.Contains(glob, "{") {
		return 0
	}
	return strings.Count(glob, ",") + strings.Count(glob, "{")
}

// Directory returns the part of the glob that names directories claimed whole, if it claims any.
func (g Glob) Directory() (Glob, bool) {
	for _, end := range []string{"/", "/**", "/**/*"} {
		if dir, ok := strings.CutSuffix(string(g), end); ok {
			return Glob(dir), true
		}
	}
	return g, false
}

// Matches reports whether a checked glob covers a file. An accent matches whether composed or not,
// since a keep rule that only looked right would not hold.
func (g Glob) Matches(file string) bool {
	if dir, ok := g.Directory(); ok {
		g = dir + "/**/*" // doublestar would let a final ** match a file of the directory's name
	}
	return doublestar.MatchUnvalidated(norm.NFC.String(string(g)), norm.NFC.String(file))
}

// Literals returns the plain text between the glob's wildcards. The first is how every match starts.
func (g Glob) Literals() []string {
	dir, _ := g.Directory()
	return wildcard.Split(string(dir), -1)
}

// LiteralLength is how specific the glob is: the number of characters that stand for themselves.
func (g Glob) LiteralLength() int { return utf8.RuneCountInString(strings.Join(g.Literals(), "")) }

// Sieve returns text that every match starts with, and text that every match holds.
// Testing for those is far cheaper than matching.
func (g Glob) Sieve() (prefix, needle string) {
	for i, literal := range Glob(norm.NFC.String(string(g))).Literals() {
		// A file may spell an accent either way.
		if at := strings.IndexFunc(literal, func(r rune) bool { return r >= utf8.RuneSelf }); at >= 0 {
			literal = literal[:at]
		}
		// A slash beside ** may match nothing.
		if literal = strings.Trim(literal, "/"); i == 0 {
			prefix = literal
		} else if len(literal) > len(needle) {
			needle = literal
		}
	}
	return prefix, needle
}

// IsOpenEnded reports whether the glob can match files that nobody has named yet.
func (g Glob) IsOpenEnded() bool {
	return strings.HasSuffix(string(g), "/") || strings.ContainsAny(escape.ReplaceAllString(string(g), ""), "*?[")
}

// MapLiterals rewrites the plain text between the wildcards.
func (g Glob) MapLiterals(rewrite func(literal string, offset int) string) Glob {
	var out strings.Builder
	text, start := string(g), 0
	for _, span := range wildcard.FindAllStringIndex(text, -1) {
		out.WriteString(rewrite(text[start:span[0]], start) + text[span[0]:span[1]])
		start = span[1]
	}
	return Glob(out.String() + rewrite(text[start:], start))
}

// Quote makes a glob that matches a path. A character that no glob may hold becomes ?.
func Quote(file string) Glob {
	var out strings.Builder
	for i, r := range file {
		switch {
		case r == utf8.RuneError, render.Escape(string(r)) != string(r), unicode.IsSpace(r) && (i == 0 || strings.TrimSpace(file[i:]) == ""):
			out.WriteByte('?')
		case r == '*', r == '~' && i == 0 && strings.HasPrefix(file, "~/"), r == ':' && i == 1:
			out.WriteString("[" + string(r) + "]") // bare, the last two would read as a home and a drive
		case strings.ContainsRune(`[]{}\?`, r), r == '!' && i == 0, r == ',' && strings.Contains(file, ".."):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return Glob(out.String())
}
