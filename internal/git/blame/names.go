package blame

import "slices"

// set is hashes in order, each once: of names, or of lines of code.
type set []uint32

func setOf(hashes []uint32) set {
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

func (s set) has(hash uint32) bool {
	_, isFound := slices.BinarySearch(s, hash)
	return isFound
}

// balance cancels what was both added and removed, so that code which only moved counts for nothing.
// It also counts the additions that are left.
func balance(added, removed []uint32) (gained, lost set, surplus int) {
	slices.Sort(added)
	slices.Sort(removed)
	for len(added) > 0 && len(removed) > 0 {
		switch {
		case added[0] < removed[0]:
			gained, added = append(gained, added[0]), added[1:]
		case added[0] > removed[0]:
			lost, removed = append(lost, removed[0]), removed[1:]
		default:
			added, removed = added[1:], removed[1:]
		}
	}
	gained = append(gained, added...)
	return slices.Compact(gained), slices.Compact(append(lost, removed...)), len(gained)
}

// appendNames adds the hash of each identifier in a text, whatever its letter case.
func appendNames[Text string | []byte](names []uint32, text Text) []uint32 {
	const shortest, offset, prime = 3, 2166136261, 16777619 // FNV-1a
	hash, length := uint32(offset), 0
	for i := 0; i <= len(text); i++ {
		if i < len(text) && isInName(text[i]) {
			hash, length = (hash^uint32(text[i]|0x20))*prime, length+1
			continue
		}
		if length >= shortest {
			names = append(names, hash)
		}
		hash, length = offset, 0
	}
	return names
}

func isInName(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || '0' <= c && c <= '9' }

// codeLine is a line that was added or removed.
type codeLine struct {
	hash uint32
	// place is its index in the file.
	place      int32
	names      uint16
	startsHunk bool
}

// churn gathers the names and lines of code that were added and removed.
type churn struct {
	addedNames, removedNames []uint32
	added, removed           []codeLine
	// relaid are the lines that were only laid out anew, and so are neither.
	relaid moves
}

// note takes a hunk of some code that starts at the given lines of the two versions.
func (c *churn) note(before, after code, h, at hunk) {
	c.removed, c.removedNames = before.appendLines(c.removed, c.removedNames, h.oldStart, h.oldEnd, at.oldStart)
	c.added, c.addedNames = after.appendLines(c.added, c.addedNames, h.newStart, h.newEnd, at.newStart)
}

// noteUnlessRelaid compares the names first, which rules out most hunks at little cost.
func (c *churn) noteUnlessRelaid(before, after code, h, at hunk) {
	had := *c
	c.note(before, after, h, at)
	if !slices.Equal(c.addedNames[len(had.addedNames):], c.removedNames[len(had.removedNames):]) {
		return
	}
	if found := relaid(before, after, h, at); found != nil {
		*c = had
		c.relaid = append(c.relaid, found...)
	}
}

func (c code) appendLines(lines []codeLine, names []uint32, start, end, shift int) ([]codeLine, []uint32) {
	for i := start; i < end; i++ {
		had := len(names)
		names = appendNames(names, c.texts[i])
		lines = append(lines, codeLine{uint32(c.hashes[i]), int32(c.places[i] + shift), uint16(len(names) - had), i == start})
	}
	return lines, names
}

func (c *churn) add(other churn) {
	c.addedNames, c.removedNames = append(c.addedNames, other.addedNames...), append(c.removedNames, other.removedNames...)
	c.added, c.removed = append(c.added, other.added...), append(c.removed, other.removed...)
}

// netLines cancels the lines that only moved.
func (c *churn) netLines() (gained, lost set) {
	hashes := func(lines []codeLine) []uint32 {
		all := make([]uint32, len(lines))
		for i, line := range lines {
			all[i] = line.hash
		}
		return all
	}
	gained, lost, _ = balance(hashes(c.added), hashes(c.removed))
	return gained, lost
}
