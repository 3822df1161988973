package render

import (
	"regexp"
	"strings"
)

var shellWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// ShellQuote makes text one word of a command that the user may paste.
func ShellQuote(text string) string {
	if shellWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
