package trigram

import (
	"math/bits"
	"slices"
)

// Index finds near-duplicates among the sets added to it without comparing most of them.
type Index struct {
	shelves []shelf
}

// shelf holds sets of one size. The sketches lie together so that scanning them stays in the cache.
type shelf struct {
	size     int
	sketches []sketch
	members  []member
}

type member struct {
	id  int
	set Set
}

// sketch has one bit per trigram, by hash. Sets differ in at least as many trigrams as their sketches do in bits.
type sketch [4]uint64

func sketchOf(set Set) (s sketch) {
	for _, trigram := range set {
		bit := scatter(trigram) >> 56
		s[bit/64] |= 1 << (bit % 64)
	}
	return s
}

// Add puts a set in the index.
func (x *Index) Add(id int, set Set) {
	at := slices.IndexFunc(x.shelves, func(s shelf) bool { return s.size == len(set) })
	if at < 0 {
		at, x.shelves = len(x.shelves), append(x.shelves, shelf{size: len(set)})
	}
	s := &x.shelves[at]
	s.sketches, s.members = append(s.sketches, sketchOf(set)), append(s.members, member{id, set})
}

// Match is a set in the index that is above the Threshold.
type Match struct {
	ID         int
	Similarity float64
}

// Nearest returns the most similar near-duplicate that accept allows; of equals, that with the lowest id.
func (x *Index) Nearest(set Set, accept func(id int) bool) (best Match, isFound bool) {
	own := sketchOf(set)
	for _, s := range x.shelves {
		// Sharing 4/5 of the union leaves room for this many trigrams that only one set has.
		slack := (s.size + len(set)) / 9
		if max(s.size-len(set), len(set)-s.size) > slack {
			continue
		}
		for i := range s.sketches {
			other := &s.sketches[i]
			differing := bits.OnesCount64(own[0]^other[0]) + bits.OnesCount64(own[1]^other[1])
			if differing > slack || differing+bits.OnesCount64(own[2]^other[2])+bits.OnesCount64(own[3]^other[3]) > slack {
				continue
			}
			m := s.members[i]
			similarity := Similarity(set, m.set)
			if similarity > Threshold && (similarity > best.Similarity || similarity == best.Similarity && m.id < best.ID) && accept(m.id) {
				best = Match{m.id, similarity}
			}
		}
	}
	return best, best.Similarity > 0
}
