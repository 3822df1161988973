package trigram

import "math/bits"

// Index finds near-duplicates among the sets added to it without comparing most of them.
type Index struct {
	// Threshold is the similarity above which sets are near-duplicates. Exactly 4/5 is above 0.8, since in
	// single precision it is 0.800000012.
	Threshold float64

	members []member
	// The members' sketches lie together so that scanning them stays in the cache.
	sketches []sketch
}

type member struct {
	id  int
	set Set
}

// In a sketch each trigram flips one bit, by hash. Sets differ in at least as many trigrams as their sketches do in bits.
type sketch [4]uint64

// Add puts a set in the index. Ids must rise.
func (x *Index) Add(id int, set Set) {
	x.members, x.sketches = append(x.members, member{id, set}), append(x.sketches, set.sketch)
}

// Match is a set in the index that is above the Threshold.
type Match struct {
	ID         int
	Similarity float64
}

// Nearest returns the most similar near-duplicate that accept allows; of equals, that with the lowest id.
func (x *Index) Nearest(set Set, accept func(id int) bool) (best Match, isFound bool) {
	// The share of two sets' summed sizes that they may differ in. The margin allows for single precision.
	mayDiffer := (1-x.Threshold)/(1+x.Threshold) + 1e-6
	largest := float64(set.size) / max(x.Threshold, 1e-6) // no larger set is a near-duplicate
	slack := int((float64(set.size) + largest) * mayDiffer)
	for i := 0; ; i++ {
		if i += set.sketch.firstWithin(slack, x.sketches[i:]); i == len(x.sketches) {
			return best, best.Similarity > 0
		}
		m := &x.members[i]
		if max(set.sketch.distance(&m.set.sketch), set.size-m.set.size, m.set.size-set.size) > int(float64(set.size+m.set.size)*mayDiffer) {
			continue
		}
		if similarity := Similarity(set, m.set); similarity > max(x.Threshold, best.Similarity) && accept(m.id) {
			best = Match{m.id, similarity}
		}
	}
}

// firstWithin returns the place of the first of others that differs in at most slack bits, or else len(others).
func (s *sketch) firstWithin(slack int, others []sketch) int {
	a, b := s[0], s[1]
	for i := range others {
		o := &others[i]
		// One count, of two words laid over each other, rules out most.
		if bits.OnesCount64((a^o[0])|(b^o[1])) <= slack && s.distance(o) <= slack {
			return i
		}
	}
	return len(others)
}

func (s *sketch) distance(o *sketch) int {
	return bits.OnesCount64(s[0]^o[0]) + bits.OnesCount64(s[1]^o[1]) + bits.OnesCount64(s[2]^o[2]) + bits.OnesCount64(s[3]^o[3])
}
