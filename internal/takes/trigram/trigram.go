// Package trigram measures the similarity of texts exactly as PostgreSQL's pg_trgm does.
package trigram

import (
	"unicode"
)

// Set is a text's distinct trigrams, in no order. Each packs three code points.
type Set []uint64

const runeBits = 21

// Of returns the trigrams of each word, padded with two spaces before it and one after.
func Of(text string) Set {
	const start, mask = ' '<<runeBits | ' ', 1<<(3*runeBits) - 1
	set, seen := make(Set, 0, len(text)+1), tableFor(len(text)+1, new(smallTable))
	add := func(trigram uint64) {
		if slot := seen.find(trigram); *slot == 0 {
			*slot, set = trigram, append(set, trigram)
		}
	}
	window := uint64(start)
	for _, r := range text {
		if r = fold(r); r != 0 {
			window = (window<<runeBits | uint64(r)) & mask
			add(window)
		} else if window != start {
			add((window<<runeBits | ' ') & mask)
			window = start
		}
	}
	if window != start {
		add((window<<runeBits | ' ') & mask)
	}
	return set
}

// fold returns a character of a word in lower case, and 0 for any other.
func fold(r rune) rune {
	switch {
	case 'a' <= r && r <= 'z':
		return r
	case unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Nl, unicode.Other_Alphabetic):
		return unicode.ToLower(r)
	}
	return 0
}

// overlap counts the trigrams in both sets and in either.
func overlap(a, b Set) (common, union int) {
	inA := tableFor(len(a), new(smallTable))
	for _, trigram := range a {
		*inA.find(trigram) = trigram
	}
	for _, trigram := range b {
		if *inA.find(trigram) != 0 {
			common++
		}
	}
	return common, len(a) + len(b) - common
}

// Similarity is the share of trigrams that two sets have in common, in PostgreSQL's single precision.
func Similarity(a, b Set) float64 {
	common, union := overlap(a, b)
	if common == 0 {
		return 0
	}
	return float64(float32(common) / float32(union))
}
