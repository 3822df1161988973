package trigram

import "math/bits"

// Index finds near-duplicates among the sets added to it without comparing most of them.
type Index struct {
	bySize map[int]*shelf
}

// shelf holds sets of one size. The sketches lie together so that scanning them stays in the cache.
type shelf struct {
	sketches []sketch
	sets     []Set
	ids      []int
}

// sketch has one bit per trigram, by hash. Sets differ in at least as many trigrams as their sketches do in bits.
type sketch [4]uint64

func sketchOf(set Set) (s sketch) {
	for _, trigram := range set {
		bit := trigram * 0x9e3779b97f4a7c15 >> 56
		s[bit/64] |= 1 << (bit % 64)
	}
	return s
}

// Add puts a set in the index.
func (x *Index) Add(id int, set Set) {
	if x.bySize == nil {
		x.bySize = map[int]*shelf{}
	}
	s := x.bySize[len(set)]
	if s == nil {
		s = &shelf{}
		x.bySize[len(set)] = s
	}
	s.sketches, s.sets, s.ids = append(s.sketches, sketchOf(set)), append(s.sets, set), append(s.ids, id)
}

// Match is a set in the index that is above the Threshold.
type Match struct {
	ID         int
	Similarity float64
}

// Nearest returns the most similar near-duplicate that accept allows; of equals, that with the lowest id.
func (x *Index) Nearest(set Set, accept func(id int) bool) (best Match, isFound bool) {
	own := sketchOf(set)
	for size, s := range x.bySize {
		// Sharing 4/5 of the union leaves room for this many trigrams that only one set has.
		slack := (size + len(set)) / 9
		if max(size-len(set), len(set)-size) > slack {
			continue
		}
		for i := range s.sketches {
			other := &s.sketches[i]
			differing := bits.OnesCount64(own[0]^other[0]) + bits.OnesCount64(own[1]^other[1])
			if differing > slack || differing+bits.OnesCount64(own[2]^other[2])+bits.OnesCount64(own[3]^other[3]) > slack || !accept(s.ids[i]) {
				continue
			}
			similarity := Similarity(set, s.sets[i])
			if similarity > Threshold && (similarity > best.Similarity || similarity == best.Similarity && s.ids[i] < best.ID) {
				best = Match{s.ids[i], similarity}
			}
		}
	}
	return best, best.Similarity > 0
}
