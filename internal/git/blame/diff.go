package blame

import (
	"iter"
	"sort"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// hunk replaces the old lines [oldStart, oldEnd) with the new lines [newStart, newEnd). Either may be empty.
type hunk struct{ oldStart, oldEnd, newStart, newEnd int }

// diff returns the hunks between two versions, in order.
func diff(before, after []uint64) (hunks []hunk) {
	start, end := 0, 0
	for start < min(len(before), len(after)) && before[start] == after[start] {
		start++
	}
	for end < min(len(before), len(after))-start && before[len(before)-1-end] == after[len(after)-1-end] {
		end++
	}
	nextOld, nextNew := start, start
	match := func(oldLine, newLine int) {
		if oldLine > nextOld || newLine > nextNew {
			hunks = append(hunks, hunk{nextOld, oldLine, nextNew, newLine})
		}
		nextOld, nextNew = oldLine+1, newLine+1
	}
	for oldLine, newLine := range commonLines(before[start:len(before)-end], after[start:len(after)-end]) {
		match(start+oldLine, start+newLine)
	}
	match(len(before)-end, len(after)-end)
	return hunks
}

// commonLines yields a longest common subsequence. Lines that only one side has are left out beforehand, which makes a rewrite cheap.
func commonLines(before, after []uint64) iter.Seq2[int, int] {
	const firstSymbol = 0x10000 // the library compares runes, and from here on each is valid
	isOld, symbols := map[uint64]bool{}, map[uint64]rune{}
	for _, line := range before {
		isOld[line] = true
	}
	for _, line := range after {
		if isOld[line] && symbols[line] == 0 {
			symbols[line] = firstSymbol + rune(len(symbols))
		}
	}
	shared := func(lines []uint64) (runes []rune, places []int) {
		for i, line := range lines {
			if symbol := symbols[line]; symbol != 0 {
				runes, places = append(runes, symbol), append(places, i)
			}
		}
		return runes, places
	}
	olds, oldPlaces := shared(before)
	news, newPlaces := shared(after)
	return func(yield func(int, int) bool) {
		for _, edit := range new(diffmatchpatch.DiffMatchPatch).DiffMainRunes(olds, news, false) {
			n := utf8.RuneCountInString(edit.Text)
			for i := 0; edit.Type == diffmatchpatch.DiffEqual && i < n; i++ {
				if !yield(oldPlaces[i], newPlaces[i]) {
					return
				}
			}
			if edit.Type != diffmatchpatch.DiffInsert {
				oldPlaces = oldPlaces[n:]
			}
			if edit.Type != diffmatchpatch.DiffDelete {
				newPlaces = newPlaces[n:]
			}
		}
	}
}

// oldLine returns where a new line was before. A changed line has no earlier place unless seeThrough
// is set, when it takes the same share of its hunk's old lines.
func oldLine(hunks []hunk, line int, seeThrough bool) (int, bool) {
	next := sort.Search(len(hunks), func(i int) bool { return hunks[i].newStart > line })
	if next == 0 {
		return line, true
	}
	h := hunks[next-1]
	if line >= h.newEnd {
		return line - h.newEnd + h.oldEnd, true
	}
	return h.oldStart + (line-h.newStart)*(h.oldEnd-h.oldStart)/(h.newEnd-h.newStart), seeThrough && h.oldEnd > h.oldStart
}
