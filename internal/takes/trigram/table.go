package trigram

import "math/bits"

// table is a hash set of trigrams. Sorting them, or a map, would take most of dedup's time.
type table []uint64

// smallTable serves most claims from the stack.
type smallTable [1024]uint64

// tableFor returns an empty table that the trigrams of n bytes of text leave about half empty.
func tableFor(n int, small *smallTable) table {
	if 2*n <= len(small) {
		return small[:]
	}
	return make(table, 2<<bits.Len(uint(n)))
}

// find returns the slot that holds a trigram, or else the empty one where it belongs. No trigram is 0.
func (t table) find(trigram uint64) *uint64 {
	mask := uint64(len(t) - 1)
	at, _ := bits.Mul64(scatter(trigram), mask+1)
	for t[at] != 0 && t[at] != trigram {
		at = (at + 1) & mask
	}
	return &t[at]
}

// scatter is Fibonacci hashing: the top bits of the result are the well-mixed ones.
func scatter(trigram uint64) uint64 { return trigram * 0x9e3779b97f4a7c15 }
