package blame

import (
	"regexp"
	"slices"
	"strings"
)

var (
	trailerLine = regexp.MustCompile(`(?m)^\s*(?i:fixes|[a-z-]+-(?:by|to|on|id)|link|closes|cc):`)
	quotation   = regexp.MustCompile(`"[^"]*"|“[^”]*”|#\d+`)
	hexWord     = regexp.MustCompile(`\b[0-9a-f]{7,40}\b`)
)

// Blind removes from a message whatever could give the culprit away: each paragraph that holds a trailer
// or a hash, since a subject often follows one, anything in quotation marks, and the numbers of pull requests. So an audit is fair.
func Blind(message string) string {
	paragraphs := strings.Split(strings.ReplaceAll(message, "\r\n", "\n"), "\n\n")
	if at := hexWord.FindStringIndex(paragraphs[0]); at != nil {
		paragraphs[0] = paragraphs[0][:at[0]] + "…" // a subject keeps what comes before its hash
	}
	paragraphs = slices.DeleteFunc(paragraphs, func(text string) bool { return trailerLine.MatchString(text) || hexWord.MatchString(text) })
	return strings.TrimSpace(quotation.ReplaceAllString(strings.Join(paragraphs, "\n\n"), "…"))
}
