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

// churn gathers the names and lines of code that were added and removed.
type churn struct{ addedNames, removedNames, addedLines, removedLines []uint32 }

func (c *churn) note(before, after code, h hunk) {
	for i := h.oldStart; i < h.oldEnd; i++ {
		c.removedNames, c.removedLines = appendNames(c.removedNames, before.texts[i]), append(c.removedLines, uint32(before.hashes[i]))
	}
	for i := h.newStart; i < h.newEnd; i++ {
		c.addedNames, c.addedLines = appendNames(c.addedNames, after.texts[i]), append(c.addedLines, uint32(after.hashes[i]))
	}
}

func (c *churn) add(other churn) {
	c.addedNames, c.removedNames = append(c.addedNames, other.addedNames...), append(c.removedNames, other.removedNames...)
	c.addedLines, c.removedLines = append(c.addedLines, other.addedLines...), append(c.removedLines, other.removedLines...)
}
