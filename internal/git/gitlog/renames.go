package gitlog

import (
	"bytes"
	"cmp"
	"path"
	"slices"

	"github.com/zeebo/xxh3"
)

// Rename pairs a deleted path with the added one that continues it.
type Rename struct{ From, To Change }

// maxRenamePairs is where git too gives up on all but exact renames.
const maxRenamePairs = 1000 * 1000

// Renames finds the renames among changes by git's rule: at least half the content is shared.
// Files that cannot be read, as in a blobless clone, pair only when they are identical.
func (r *Repo) Renames(changes []Change) []Rename {
	var added []Change
	deletedWith := map[Hash][]Change{}
	for _, change := range changes {
		if change.New.IsZero() {
			deletedWith[change.Old] = append(deletedWith[change.Old], change)
		}
	}
	var renames []Rename
	isTaken := map[string]bool{}
	for _, change := range changes {
		if !change.Old.IsZero() {
			continue
		}
		twins := deletedWith[change.New]
		if len(twins) == 0 {
			added = append(added, change)
			continue
		}
		i := max(0, slices.IndexFunc(twins, func(twin Change) bool { return path.Base(twin.Path) == path.Base(change.Path) }))
		renames, isTaken[twins[i].Path] = append(renames, Rename{twins[i], change}), true
		deletedWith[change.New] = slices.Delete(twins, i, i+1)
	}
	deleted := slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return !c.New.IsZero() || isTaken[c.Path] })
	if pairs := len(deleted) * len(added); pairs == 0 || pairs > maxRenamePairs {
		return renames
	}
	for _, candidate := range r.similarPairs(deleted, added) {
		if !isTaken[candidate.From.Path] && !isTaken[candidate.To.Path] {
			isTaken[candidate.From.Path], isTaken[candidate.To.Path] = true, true
			renames = append(renames, candidate.Rename)
		}
	}
	return renames
}

type scoredRename struct {
	Rename
	share float64
}

// similarPairs lists the pairs that share at least half, most alike first.
func (r *Repo) similarPairs(deleted, added []Change) []scoredRename {
	olds := make([]content, len(deleted))
	for i, from := range deleted {
		olds[i] = r.content(from.Old)
	}
	var pairs []scoredRename
	for _, to := range added {
		now := r.content(to.New)
		for i, was := range olds {
			if share := was.sharedWith(now); share >= 0.5 {
				pairs = append(pairs, scoredRename{Rename{deleted[i], to}, share})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b scoredRename) int { return cmp.Compare(b.share, a.share) })
	return pairs
}

// content counts a file's bytes by chunk: a line, or 64 bytes of a longer one.
type content struct {
	size   int
	chunks map[uint64]int
}

func (r *Repo) content(blob Hash) content {
	data, err := r.Blob(blob)
	if err != nil {
		return content{}
	}
	counted := content{len(data), map[uint64]int{}}
	for line := range bytes.Lines(data) {
		for chunk := range slices.Chunk(line, 64) {
			counted.chunks[xxh3.Hash(chunk)] += len(chunk)
		}
	}
	return counted
}

func (a content) sharedWith(b content) float64 {
	larger := max(a.size, b.size)
	if larger == 0 || 2*min(a.size, b.size) < larger {
		return 0
	}
	shared := 0
	for chunk, size := range a.chunks {
		shared += min(size, b.chunks[chunk])
	}
	return float64(shared) / float64(larger)
}
