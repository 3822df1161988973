// Package trigram measures the similarity of texts exactly as PostgreSQL's pg_trgm does.
package trigram

import "unicode"

// Set stands for a text's distinct trigrams. Few sets are ever compared, so the trigrams are not kept.
type Set struct {
	text   string
	size   int
	sketch sketch
}

// Of returns the trigrams of each word, padded with two spaces before it and one after.
func Of(text string) Set { return tableFor(len(text), new(smallTable)).add(text) }

// add puts a text's trigrams in the table, and sums up those that were not there.
func (t table) add(text string) Set {
	const runeBits = 21 // a trigram packs three code points
	const start, mask = ' '<<runeBits | ' ', 1<<(3*runeBits) - 1
	added, window := Set{text: text}, uint64(start)
	for _, r := range text + " " {
		if r < 'a' || r > 'z' {
			if r = fold(r); r == ' ' && window == start {
				continue
			}
		}
		window = (window<<runeBits | uint64(r)) & mask
		if slot, bit := t.find(window), scatter(window)>>56; *slot == 0 {
			*slot, added.size = window, added.size+1
			added.sketch[bit/64] ^= 1 << (bit % 64)
		}
		if r == ' ' {
			window = start
		}
	}
	return added
}

// fold returns a character of a word in lower case, and a space for any other.
func fold(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Nl, unicode.Other_Alphabetic) {
		return unicode.ToLower(r)
	}
	return ' '
}

// Similarity is the share of trigrams that two sets have in common, in PostgreSQL's single precision.
func Similarity(a, b Set) float64 {
	either := tableFor(len(a.text)+len(b.text), new(smallTable))
	union := either.add(a.text).size + either.add(b.text).size
	return float64(float32(a.size+b.size-union) / float32(max(union, 1)))
}
