package blame

import (
	"sort"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// hunk replaces the old lines [oldStart, oldEnd) with the new lines [newStart, newEnd). Either may be empty.
type hunk struct{ oldStart, oldEnd, newStart, newEnd int }

func (h hunk) oldLines() int { return h.oldEnd - h.oldStart }
func (h hunk) newLines() int { return h.newEnd - h.newStart }

func (h hunk) shifted(oldBy, newBy int) hunk {
	return hunk{h.oldStart + oldBy, h.oldEnd + oldBy, h.newStart + newBy, h.newEnd + newBy}
}

// gaps turns lines that match, given in order, into the hunks between them.
type gaps struct {
	hunks            []hunk
	nextOld, nextNew int
}

func (g *gaps) match(oldLine, newLine, length int) {
	if oldLine > g.nextOld || newLine > g.nextNew {
		g.hunks = append(g.hunks, hunk{g.nextOld, oldLine, g.nextNew, newLine})
	}
	g.nextOld, g.nextNew = oldLine+length, newLine+length
}

// diff returns the hunks between two versions, in order.
func diff(before, after []uint64) []hunk {
	d := differ{before: before, after: after}
	d.align(hunk{0, len(before), 0, len(after)})
	d.match(len(before), len(after), 0)
	return d.hunks
}

type differ struct {
	gaps
	before, after []uint64
}

const (
	// A part with more lines than this is first cut up at the lines that it has just once.
	largePart = 200
	// Comparing costs up to the product of the lengths, so a larger part with no such line counts as rewritten.
	mostPairs = 4_000_000
)

// align matches the lines within a part of the two versions.
func (d *differ) align(part hunk) {
	start, end, shorter := 0, 0, min(part.oldLines(), part.newLines())
	for start < shorter && d.before[part.oldStart+start] == d.after[part.newStart+start] {
		start++
	}
	for end < shorter-start && d.before[part.oldEnd-1-end] == d.after[part.newEnd-1-end] {
		end++
	}
	if start > 0 {
		d.match(part.oldStart, part.newStart, start)
	}
	middle := hunk{part.oldStart + start, part.oldEnd - end, part.newStart + start, part.newEnd - end}
	if pairs := middle.oldLines() * middle.newLines(); pairs > 1 && !d.alignAtAnchors(middle) && pairs <= mostPairs {
		d.alignExactly(middle)
	}
	if end > 0 {
		d.match(middle.oldEnd, middle.newEnd, end)
	}
}

func (d *differ) alignAtAnchors(part hunk) bool {
	if min(part.oldLines(), part.newLines()) <= largePart {
		return false
	}
	found := anchors(d.before[part.oldStart:part.oldEnd], d.after[part.newStart:part.newEnd])
	if len(found) == 0 {
		return false
	}
	rest := part
	for _, anchor := range found {
		oldLine, newLine := part.oldStart+anchor.oldLine, part.newStart+anchor.newLine
		d.align(hunk{rest.oldStart, oldLine, rest.newStart, newLine})
		d.match(oldLine, newLine, 1)
		rest.oldStart, rest.newStart = oldLine+1, newLine+1
	}
	d.align(rest)
	return true
}

type anchor struct{ oldLine, newLine int }

// anchors picks lines that each version has just once, and keeps the most that are in the same order in both.
// A sample of them is enough to cut by, and is picked by hash so that both versions agree on it.
func anchors(before, after []uint64) []anchor {
	const absent, repeated, oneIn = -1, -2, 8
	places := make(map[uint64]anchor, len(before)/oneIn)
	for i, line := range before {
		if line%oneIn != 0 {
			continue
		}
		if _, isSeen := places[line]; isSeen {
			i = repeated
		}
		places[line] = anchor{i, absent}
	}
	var shared []uint64
	for i, line := range after {
		if line%oneIn != 0 {
			continue
		}
		if place, isSeen := places[line]; isSeen {
			if place.newLine != absent {
				place.oldLine = repeated
			}
			places[line], shared = anchor{place.oldLine, i}, append(shared, line)
		}
	}
	var unique []anchor
	for _, line := range shared {
		if place := places[line]; place.oldLine != repeated {
			unique = append(unique, place)
		}
	}
	return longestRising(unique)
}

// longestRising keeps the longest run of anchors whose old lines rise, by patience sorting.
func longestRising(all []anchor) []anchor {
	var tops []int
	earlier := make([]int, len(all))
	for i, next := range all {
		pile := sort.Search(len(tops), func(p int) bool { return all[tops[p]].oldLine > next.oldLine })
		if pile > 0 {
			earlier[i] = tops[pile-1]
		}
		if pile == len(tops) {
			tops = append(tops, i)
		}
		tops[pile] = i
	}
	run := make([]anchor, len(tops))
	for i := len(tops) - 1; i >= 0; i-- {
		run[i] = all[tops[i]]
		if i > 0 {
			tops[i-1] = earlier[tops[i]]
		}
	}
	return run
}

// alignExactly finds a longest common subsequence. Lines that only one side has are left out beforehand, which makes a rewrite cheap.
func (d *differ) alignExactly(part hunk) {
	const firstSymbol = 0x10000 // the library compares runes, and from here on each is valid
	symbols := make(map[uint64]rune, part.oldLines())
	for _, line := range d.before[part.oldStart:part.oldEnd] {
		symbols[line] = 0
	}
	next := rune(firstSymbol)
	for _, line := range d.after[part.newStart:part.newEnd] {
		if symbol, isOld := symbols[line]; isOld && symbol == 0 {
			symbols[line], next = next, next+1
		}
	}
	shared := func(lines []uint64, start, end int) (runes []rune, places []int) {
		for i := start; i < end; i++ {
			if symbol := symbols[lines[i]]; symbol != 0 {
				runes, places = append(runes, symbol), append(places, i)
			}
		}
		return runes, places
	}
	olds, oldPlaces := shared(d.before, part.oldStart, part.oldEnd)
	news, newPlaces := shared(d.after, part.newStart, part.newEnd)
	for _, edit := range new(diffmatchpatch.DiffMatchPatch).DiffMainRunes(olds, news, false) {
		n := utf8.RuneCountInString(edit.Text)
		for i := 0; edit.Type == diffmatchpatch.DiffEqual && i < n; i++ {
			d.match(oldPlaces[i], newPlaces[i], 1)
		}
		if edit.Type != diffmatchpatch.DiffInsert {
			oldPlaces = oldPlaces[n:]
		}
		if edit.Type != diffmatchpatch.DiffDelete {
			newPlaces = newPlaces[n:]
		}
	}
}

// past is where a line of the new version was in the old one.
type past struct {
	line int
	// isWritten is set if the line is new, and isReplacement if it then stands in for an old one, at line.
	isWritten, isReplacement bool
	// isBesideCut is set if lines were taken out right above or below it.
	isBesideCut bool
}

func pastOf(hunks []hunk, line int) (p past) {
	next := sort.Search(len(hunks), func(i int) bool { return hunks[i].newStart > line })
	isCut := func(h hunk) bool { return h.oldLines() > h.newLines() }
	p.line, p.isBesideCut = line, next < len(hunks) && hunks[next].newStart == line+1 && isCut(hunks[next])
	if next == 0 {
		return p
	}
	h := hunks[next-1]
	if line >= h.newEnd {
		return past{line: line - h.newEnd + h.oldEnd, isBesideCut: p.isBesideCut || line == h.newEnd && isCut(h)}
	}
	return past{line: h.oldStart + (line-h.newStart)*h.oldLines()/h.newLines(), isWritten: true, isReplacement: h.oldLines() > 0}
}
