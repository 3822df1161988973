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
	if isPrintableASCII(text) {
		return text
	}
	needsEscape := func(r rune) bool {
		return (unicode.IsControl(r) || r > unicode.MaxASCII && unicode.Is(unicode.Bidi_Control, r)) &&
			!strings.ContainsRune(spared, r)
	}
	if utf8.ValidString(text) && !strings.ContainsFunc(text, needsEscape) {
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

func isPrintableASCII(text string) bool {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' {
			return false
		}
	}
	return true
}

// spreadsheetText keeps a cell from being taken for a formula. CSV's quoting carries tabs and line breaks.
func spreadsheetText(text string) string {
	if text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0 {
		text = "'" + text
	}
	return EscapeExcept(text, "\t\r\n")
}

var (
	markdownSyntax = strings.NewReplacer(
		`\`, `\\`, "|", `\|`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "~", `\~`, "<", "&lt;", ">", "&gt;", "&", "&amp;")
	// An underscore inside a word, as in a column's name, is never emphasis.
	outerUnderscore = regexp.MustCompile(`\b_+|_+\b`)
)

// MarkdownText keeps text from acting as Markdown or HTML.
func MarkdownText(text string) string {
	if text = markdownSyntax.Replace(Escape(text)); !strings.Contains(text, "_") {
		return text // the search is slow over a long text
	}
	return outerUnderscore.ReplaceAllStringFunc(text, func(run string) string {
		return strings.Repeat(`\_`, len(run))
	})
}

// Clip cuts text to at most limit code points.
func Clip(text string, limit int) string {
	for offset := range text {
		if limit--; limit < 0 {
			return text[:offset]
		}
	}
	return text
}

// Shorten is Clip for display: it marks the cut.
func Shorten(text string, limit int) string {
	if Clip(text, limit) == text {
		return text
	}
	return Clip(text, limit-1) + "…"
}

// Count writes a number with its noun, such as "1 fix" or "3 fixes".
func Count[N int | int64](n N, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "x"), strings.HasSuffix(noun, "s"), strings.HasSuffix(noun, "ch"):
		noun += "es"
	case strings.HasSuffix(noun, "ry"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

var shellWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// ShellQuote makes text one word of a command that the user may paste.
func ShellQuote(text string) string {
	if shellWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
