package blame

import (
	"bytes"
	"slices"
	"strings"
)

// relaid finds where each line of a hunk was, if the hunk only lays its code out anew, as a formatter does. The moves have no path.
func relaid(before, after code, h, at hunk) (found moves) {
	oldTexts, newTexts := before.texts[h.oldStart:h.oldEnd], after.texts[h.newStart:h.newEnd]
	// Brackets and commas are layout only where lines were wrapped or joined.
	layout := ";"
	if h.oldLines() != h.newLines() {
		layout = `;,()\`
	}
	oldGist, oldEnds := gistOf(oldTexts, layout)
	newGist, newEnds := gistOf(newTexts, layout)
	if len(oldGist) == 0 || !bytes.Equal(oldGist, newGist) {
		return nil
	}
	start := 0
	for i, end := range newEnds {
		was, _ := slices.BinarySearch(oldEnds, min(start+1, len(oldGist)))
		found = append(found, move{oldStart: at.oldStart + before.places[h.oldStart+was], newStart: at.newStart + after.places[h.newStart+i], length: 1})
		start = end
	}
	return found
}

// gistOf joins lines without their layout, and says where each ends. The two kinds of quote differ only around a $.
func gistOf(texts [][]byte, layout string) (gist []byte, ends []int) {
	for _, text := range texts {
		areQuotesAlike := bytes.IndexByte(text, '$') < 0
		for _, c := range text {
			if c == '\'' && areQuotesAlike {
				c = '"'
			}
			if c > ' ' && strings.IndexByte(layout, c) < 0 {
				gist = append(gist, c)
			}
		}
		ends = append(ends, len(gist))
	}
	return gist, ends
}
