package gitlog

import (
	"slices"
	"sync"
)

// mostKeptChanges bounds the memory of the kept diffs, at about 20 MB.
const mostKeptChanges = 150_000

// keptDiffs remembers how trees differ. An ingest asks once for a commit's paths, again for its lines, and a third time
// if it is a repair, and by then the trees have left the cache. It goes in one order each time, so the first diffs stay.
type keptDiffs struct {
	mu      sync.Mutex
	byTrees map[[2]Hash][]Change
	changes int
}

func (k *keptDiffs) get(before, after Hash) ([]Change, bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	changes, isKept := k.byTrees[[2]Hash{before, after}]
	return slices.Clone(changes), isKept
}

func (k *keptDiffs) put(before, after Hash, changes []Change) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.changes+len(changes) < mostKeptChanges {
		k.byTrees[[2]Hash{before, after}], k.changes = slices.Clone(changes), k.changes+len(changes)+1
	}
}
