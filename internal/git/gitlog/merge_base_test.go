package gitlog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestAMergeBaseIsOneOfGitsWhateverTheDates(t *testing.T) {
	const commits = 30
	s, random := newSandbox(t), rand.New(rand.NewPCG(1, 1))
	var stream strings.Builder
	for i := 1; i <= commits; i++ {
		fmt.Fprintf(&stream, "commit refs/heads/b%d\nmark :%[1]d\ncommitter d <d@example.com> %d +0000\ndata <<END\n%[1]d\nEND\n", i, 1e9+random.Int64N(1e6))
		for parent := 0; i > 2 && parent <= random.IntN(2); parent++ { // two roots
			fmt.Fprintf(&stream, "%s :%d\n", []string{"from", "merge"}[parent], max(1, i-1-random.IntN(6)))
		}
	}
	s.sh("git -C repo fast-import --quiet <<'STREAM'\n" + stream.String() + "STREAM")
	repo := s.open("repo")
	for range 80 {
		a, b := fmt.Sprint("b", 1+random.IntN(commits)), fmt.Sprint("b", 1+random.IntN(commits))
		want := strings.Fields(s.sh(fmt.Sprintf("git -C repo merge-base --all %s %s || echo %s", a, b, Hash{})))
		got, err := repo.MergeBase(Lookup(repo.Root, a), Lookup(repo.Root, b))
		if s.check(err); !slices.Contains(want, got.String()) {
			t.Errorf("%s and %s: got %s, want one of %s", a, b, got, want)
		}
	}
}
