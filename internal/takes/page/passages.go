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

// Passages returns the text that may be stored, searched and shown to a model: the page without its
// front matter, its takes fences and whatever gbrain holds private.
func (p *Page) Passages() []string {
	text := strings.ToValidUTF8(p.withoutSecrets(), "\uFFFD")
	for _, fence := range []*regexp.Regexp{closedTakesFence, openTakesFence} {
		if strings.Contains(text, beginName) {
			text = fence.ReplaceAllString(text, "\n\n")
		}
	}
	return chunk(text)
}

// chunk packs whole paragraphs, with white space collapsed, into passages; only a paragraph that is too long is split.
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
		words := strings.Fields(paragraph)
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
	flush()
	return chunks
}
