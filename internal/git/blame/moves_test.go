package blame

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Functions are dealt out to files anew, and indented at random. Each line must lead back to itself, also once the digest has been stored.
func TestMovedLinesLeadBackToThemselves(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, seed))
		var before, after [3][]string
		for _, function := range random.Perm(12) {
			old, moved, indent := &before[function%3], &after[random.IntN(3)], strings.Repeat(" ", random.IntN(4))
			for line := range 3 + random.IntN(5) {
				text := fmt.Sprintf("total%d = charge(price%[1]d, rate%d)\n", function, line)
				*old, *moved = append(*old, text), append(*moved, indent+text)
			}
		}
		var c comparer
		tasks := make([]fileTask, 6)
		for i, lines := range slices.Concat(before[:], after[:]) {
			texts := [2][]byte{}
			texts[i/3] = []byte(strings.Join(lines, ""))
			tasks[i].Path = fmt.Sprint(i, ".py")
			tasks[i].churn = c.compare(texts[0], texts[1], syntaxOf(tasks[i].Path), false).churn
		}
		for i, file := range ParseDigest(sum(tasks, func(string) bool { return true }).Digest).files[3:] {
			for index, text := range after[i] {
				path, was, isMoved := file.moves.origin(index)
				if !isMoved || before[path[0]-'0'][was] != strings.TrimLeft(text, " ") {
					t.Fatalf("seed %d: %q is said to come from %s:%d", seed, text, path, was)
				}
			}
		}
	}
}
