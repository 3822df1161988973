package page

import (
	"regexp"
	"slices"
	"strings"
)

// PassageLength is the most characters that a passage holds.
const PassageLength = 500

var (
	// Any fence, however its markers are spelled or if it is never closed: a take must not be its own evidence.
	closedTakesFence = regexp.MustCompile(`(?s)(?:<!-+\s*)?` + beginName + `.*?` + endName + `(?:\s*-+>)?`)
	openTakesFence   = regexp.MustCompile(`(?:<!-+\s*)?` + beginName + `[^\n]*(?:\n\s*[^\n|]*\|[^\n]*)*`)
	blankLine        = regexp.MustCompile(`\n\s*\n`)
)

// Passages returns the text that may be stored, searched and shown to a model: the page without its front matter,
// its takes fences, its credentials and whatever gbrain holds private. It is guarded if it may have any of the last two.
func (p *Page) Passages() (passages []string, isGuarded bool) {
	public := p.withoutSecrets()
	text := strings.ToValidUTF8(public, "\uFFFD")
	for _, fence := range []*regexp.Regexp{closedTakesFence, openTakesFence} {
		if strings.Contains(text, beginName) {
			text = fence.ReplaceAllString(text, "\n\n")
		}
	}
	return chunk(text), p.IsPrivate() || public != p.text[p.bodyStart:]
}

// chunk packs whole paragraphs, with white space collapsed, into passages. One that is too long is split between
// its list items or, failing that, its words.
func chunk(text string) (chunks []string) {
	var passage []rune
	flush := func() {
		if len(passage) > 0 {
			chunks, passage = append(chunks, string(passage)), passage[:0]
		}
	}
	add := func(piece []rune) {
		if len(passage)+1+len(piece) > PassageLength {
			flush()
		} else if len(passage) > 0 {
			passage = append(passage, ' ')
		}
		passage = append(passage, piece...)
	}
	for _, paragraph := range blankLine.Split(text, -1) {
		for _, unit := range unitsOf(paragraph) {
			words := strings.Fields(unit)
			if whole := []rune(strings.Join(words, " ")); len(whole) > PassageLength {
				for _, word := range words {
					for piece := range slices.Chunk([]rune(word), PassageLength) {
						add(piece)
					}
				}
			} else if len(whole) > 0 {
				add(whole)
			}
		}
	}
	flush()
	return chunks
}

// unitsOf keeps a paragraph whole, unless it is a list that was typed as lines, or that no passage could hold.
func unitsOf(paragraph string) []string {
	lines := strings.Split(paragraph, "\n")
	if slices.ContainsFunc(lines, typedBullet.MatchString) {
		return withOwnEmphasis(lines)
	} else if len(paragraph) > PassageLength && blockMarker.MatchString(paragraph) {
		return lines
	}
	return []string{paragraph}
}
