package takes

import (
	"regexp"
	"slices"
	"strings"
)

// page is a Markdown page, split up for searching.
type page struct {
	title string
	// stated is the front matter's date, as written, and statedLine its line.
	stated     string
	statedLine int
	chunks     []string
}

const chunkLength = 500

var (
	frontMatter = regexp.MustCompile(`(?s)\A\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\z)`)
	frontKey    = regexp.MustCompile(`(?i)^(title|updated|date)\s*:\s*["']?(.*?)["']?\s*(?:\s#.*)?$`)
	// Any fence, however its markers are spelled or if it is never closed: a take must not be its own evidence.
	anyFence  = regexp.MustCompile(`(?s)(?:<!-+\s*)?` + beginName + `(?:.*?gbrain:takes:end(?:\s*-+>)?|[^\n]*(?:\n\s*\|[^\n]*)*)`)
	blankLine = regexp.MustCompile(`\n\s*\n`)
)

func parsePage(text string) page {
	var p page
	text = strings.ToValidUTF8(text, "\uFFFD")
	if front := frontMatter.FindString(text); front != "" {
		text = text[len(front):]
		for i, line := range strings.Split(front, "\n") {
			match := frontKey.FindStringSubmatch(line)
			switch {
			case match == nil || match[2] == "":
			case strings.EqualFold(match[1], "title"):
				p.title = match[2]
			case strings.EqualFold(match[1], "updated") || p.stated == "":
				p.stated, p.statedLine = match[2], i+1
			}
		}
	}
	if strings.Contains(text, beginName) {
		text = anyFence.ReplaceAllString(text, "\n\n")
	}
	p.chunks = chunk(text)
	return p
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
		if len(passage)+1+len(piece) > chunkLength {
			flush()
		} else if len(passage) > 0 {
			passage = append(passage, ' ')
		}
		passage = append(passage, piece...)
	}
	for _, paragraph := range blankLine.Split(text, -1) {
		words := strings.Fields(paragraph)
		if whole := []rune(strings.Join(words, " ")); len(whole) > chunkLength {
			for _, word := range words {
				for piece := range slices.Chunk([]rune(word), chunkLength) {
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
