package trigram

import (
	"math/bits"
	"slices"
)

// Index finds near-duplicates among the sets added to it without comparing most of them.
type Index struct {
	// Threshold is the similarity above which sets are near-duplicates. Exactly 4/5 is above 0.8, since in
	// single precision it is 0.800000012.
	Threshold float64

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
	// The share of two sets' summed sizes that they may differ in. The margin allows for single precision.
	mayDiffer := (1-x.Threshold)/(1+x.Threshold) + 1e-6
	for _, s := range x.shelves {
		slack := int(float64(s.size+len(set)) * mayDiffer)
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
			if similarity > x.Threshold && (similarity > best.Similarity || similarity == best.Similarity && m.id < best.ID) && accept(m.id) {
				best = Match{m.id, similarity}
			}
		}
	}
	return best, best.Similarity > 0
}
