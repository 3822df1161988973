package render

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Escape shows control characters and bytes that are not UTF-8 as escapes, so that text
// cannot move a terminal's cursor, change its colours or reorder a line.
func Escape(text string) string { return EscapeExcept(text, "") }

// EscapeExcept is Escape, sparing the given characters.
func EscapeExcept(text, spared string) string {
	needsEscape := func(r rune) bool {
		return (unicode.IsControl(r) || r > unicode.MaxASCII && unicode.Is(unicode.Bidi_Control, r)) &&
			!strings.ContainsRune(spared, r)
	}
	rest := text
	for rest != "" && ' ' <= rest[0] && rest[0] <= '~' { // most text is printable ASCII
		rest = rest[1:]
	}
	if rest == "" || utf8.ValidString(rest) && !strings.ContainsFunc(rest, needsEscape) {
		return text
	}
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case needsEscape(r):
			quoted := strconv.AppendQuoteRuneToASCII(make([]byte, 0, 16), r)
			out.Write(quoted[1 : len(quoted)-1])
		default:
			out.WriteRune(r)
		}
		text = text[size:]
	}
	return out.String()
}

var shellWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// ShellQuote makes text one word of a command that the user may paste.
func ShellQuote(text string) string {
	if shellWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
