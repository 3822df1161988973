package page

import (
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/secret"
)

// gbrain keeps facts in a fence of their own, whose columns go by position.
const (
	factClaim       = 1
	factVisibility  = 4
	factValidFrom   = 6
	fewestFactCells = 9
)

// However its markers are spelled; and to the end of the page if it is never closed.
var factsFence = regexp.MustCompile(`(?is)(?:<!-+\s*)?gbrain:facts:begin(?:.*?(gbrain:facts:end)(?:\s*-+>)?|.*)`)

// These go by the text, so that a page is no less private for having its front matter in TOML, or invalid.
var (
	anyFrontMatter = regexp.MustCompile(`(?s)\A\s*(?:---|\+\+\+)[ \t]*\n.*?\n(?:---|\.\.\.|\+\+\+)[ \t]*(?:\n|\z)`)
	privateMark    = regexp.MustCompile(`(?im)^\W*(?:visibility\W+private|private["' \t]*[:=]\W*(?:true|yes))\b`)
)

// IsPrivate is true if the front matter says so. Neither the page's text nor its claims may then be sent anywhere.
func (p *Page) IsPrivate() bool {
	return strings.EqualFold(p.field("visibility").text, "private") || privateMark.MatchString(anyFrontMatter.FindString(p.text))
}

// withoutSecrets returns the page's body with only those facts that are plainly public and current. When in doubt it withholds.
func (p *Page) withoutSecrets() string {
	if p.IsPrivate() {
		return ""
	}
	text := p.text[p.bodyStart:]
	if strings.Contains(strings.ToLower(text), "gbrain:facts") {
		text = factsFence.ReplaceAllStringFunc(text, func(fence string) string {
			if factsFence.FindStringSubmatch(fence)[1] == "" {
				p.warnf(p.lineAt(len(p.text)-len(fence)), "the facts fence is never closed, so the text after it is withheld; end it with <!--- gbrain:facts:end -->")
			}
			return publicFacts(fence)
		})
	}
	// A row is no less private for having lost its fence.
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return isSecretFact(SplitRow(PlainSpaces(line))) })
	return secret.MaskText(strings.Join(lines, "\n"))
}

// publicFacts makes a paragraph of each.
func publicFacts(fence string) string {
	var text strings.Builder
	for line := range strings.Lines(fence) {
		cells := SplitRow(PlainSpaces(line))
		if len(cells) < fewestFactCells || isSecretFact(cells) || !strings.EqualFold(cells[factVisibility], "world") || strings.Contains(cells[factClaim], "~~") {
			continue
		}
		text.WriteString("\n\n" + cells[factClaim])
		if cells[factValidFrom] != "" {
			text.WriteString(" (from " + cells[factValidFrom] + ")")
		}
	}
	return text.String() + "\n\n"
}

var secretCell = regexp.MustCompile(`(?i)^(?:private$|forgotten\s*:)`)

func isSecretFact(cells []string) bool {
	return len(cells) >= fewestFactCells && slices.ContainsFunc(cells[factVisibility:], secretCell.MatchString)
}
