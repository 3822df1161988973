package takes

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/calib/calib/internal/takes/trigram"
)

// pairwiseWalk compares each claim, in row order, with every one kept so far.
func pairwiseWalk(claims []numberedClaim, threshold float64) (found []duplicate) {
	type keptClaim struct {
		row int64
		set trigram.Set
		specifics
	}
	var kept []keptClaim
	for _, claim := range claims {
		this, best := keptClaim{claim.row, trigram.Of(claim.text), specificsOf(claim.text)}, duplicate{Similarity: threshold}
		for _, earlier := range kept {
			if similarity := trigram.Similarity(this.set, earlier.set); similarity > best.Similarity && this.agreeWith(earlier.specifics) {
				best = duplicate{this.row, earlier.row, similarity}
			}
		}
		if best.Row == 0 {
			kept = append(kept, this)
		} else {
			found = append(found, best)
		}
	}
	return found
}

// rewordedClaims are mostly small edits of one another, so that many pairs lie near the threshold.
func rewordedClaims(random *rand.Rand, n int) (claims []numberedClaim) {
	vocabulary := strings.Fields("Alder birch will not reach raise $1M $5M ARR by June 2027 this year month a I of Zürich 東京 ΣΟΦΟΣ — café")
	word := func() string {
		if random.IntN(2) == 0 {
			return vocabulary[random.IntN(len(vocabulary))]
		}
		letters := make([]byte, 1+random.IntN(7))
		for i := range letters {
			letters[i] = byte('a' + random.IntN(26))
		}
		return string(letters)
	}
	for i := range n {
		var words []string
		if i == 0 || random.IntN(8) == 0 {
			for range random.IntN(1 << (2 + random.IntN(6))) { // from none to more trigrams than a sketch has bits
				words = append(words, word())
			}
		} else {
			words = strings.Fields(claims[random.IntN(i)].text)
		}
		for range random.IntN(3 + len(words)/8) {
			if at := random.IntN(len(words) + 1); at < len(words) && random.IntN(2) == 0 {
				words = slices.Delete(words, at, at+1)
			} else {
				words = slices.Insert(words, at, word())
			}
		}
		claims = append(claims, numberedClaim{row: int64(i + 1), text: strings.Join(words, " ")})
	}
	return claims
}

func TestDedupFindsWhatThePairwiseWalkFinds(t *testing.T) {
	atThreshold := 0
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, seed))
		claims := rewordedClaims(random, []int{fewClaims, 600}[seed%2])
		threshold := []float64{0.8, 0.8, 0.8, 0.6, 0.9}[seed%5]
		want := pairwiseWalk(claims, threshold)
		random.Shuffle(len(claims), func(i, j int) { claims[i], claims[j] = claims[j], claims[i] })
		if diff := cmp.Diff(want, nearDuplicates(claims, threshold)); diff != "" {
			t.Fatalf("seed %d (-want +got):\n%s", seed, diff)
		}
		for _, found := range want {
			if float32(found.Similarity) == float32(threshold) {
				atThreshold++
			}
		}
	}
	if atThreshold < 10 {
		t.Errorf("only %d duplicates lay exactly on the threshold", atThreshold)
	}
}

func TestDedupKeepsClaimsThatDifferInTheirSpecifics(t *testing.T) {
	const padding = ", judging from what the founders told their board about the enterprise pipeline"
	for _, test := range []struct {
		first, second string
		isDuplicate   bool
	}{
		{"Acme will reach $1M ARR by June 2027", "ACME will reach $1M ARR, by Jun 2027!", true},
		{"Acme will hire 1,000 people", "Acme will hire 1000 people", true},
		{"Acme will reach $1M ARR", "Acme will reach $1 million ARR", true},
		{"Acme will ship", "Acme will ship this year", true},
		{"Acme will ship this month", "Acme will ship this year", false},
		{"Acme will reach $1M ARR", "Acme will not reach $1M ARR", false},
		{"Acme will reach $1M ARR", "Acme won’t reach $1M ARR", false},
		{"Acme will reach $1M ARR", "Acme will reach $5M ARR", false},
		{"Acme will reach $1M ARR", "Acme will reach €1M ARR", false},
		{"Acme will ship by June 2027", "Acme will ship by June 2028", false},
		{"Acme will ship by June 2027", "Acme will ship by July 2027", false},
		{"Acme will hire two people", "Acme will hire ten people", false},
		{"Churn will be > 5%", "Churn will be < 5%", false},
		{"Growth will be 5%", "Growth will be -5%", false},
		{"Seats will go from 5 to 10", "Seats will go from 10 to 5", false},
	} {
		first, second := test.first+padding, test.second+padding
		if trigram.Similarity(trigram.Of(first), trigram.Of(second)) <= 0.8 {
			t.Errorf("%q and %q are too unlike to test the guard", test.first, test.second)
		}
		if got := nearDuplicates([]numberedClaim{{row: 1, text: first}, {row: 2, text: second}}, 0.8) != nil; got != test.isDuplicate {
			t.Errorf("%q and %q: duplicate is %v", test.first, test.second, got)
		}
	}
}
