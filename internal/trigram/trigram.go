// Package trigram measures the similarity of texts exactly as PostgreSQL's pg_trgm does.
package trigram

import (
	"slices"
	"unicode"
)

// Set is a text's trigrams, sorted. Each packs three code points.
type Set []uint64

const runeBits = 21

// Of returns the trigrams of each word, padded with two spaces before it and one after.
func Of(text string) Set {
	const start, mask = ' '<<runeBits | ' ', 1<<(3*runeBits) - 1
	set := make(Set, 0, len(text)+1)
	window := uint64(start)
	for _, r := range text + " " {
		if isWordy(r) {
			window = (window<<runeBits | uint64(unicode.ToLower(r))) & mask
			set = append(set, window)
		} else if window != start {
			set, window = append(set, (window<<runeBits|' ')&mask), start
		}
	}
	slices.Sort(set)
	return slices.Compact(set)
}

func isWordy(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Nl, unicode.Other_Alphabetic)
}

// overlap counts the trigrams in both sets and in either.
func overlap(a, b Set) (common, union int) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			common, i, j = common+1, i+1, j+1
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

// Threshold is the similarity above which texts are near-duplicates.
// Exactly 4/5 is above it, since in single precision that is 0.800000012.
const Threshold = 0.8
