// Package blame gathers the evidence on which commit a repair mends. Compare reads each commit's diff once,
// into a digest. A Tracer then follows a repair's lines and names back through the digests, to its suspects.
package blame

import (
	"sort"

	"github.com/calib/calib/internal/git/gitlog"
)

// Commit is a commit that the mainline reaches.
type Commit struct {
	// Landing is the place on the mainline of the commit that brought it in.
	ID, Landing int64
	// Start is the id of the first commit of its change, as far as git alone can tell that.
	Start int64
	Hash  gitlog.Hash
	// Parents starts with the one that it continues.
	Parents            []*Commit
	IsMainline, IsEdge bool
	// IsChange is set if it landed a change.
	IsChange bool
	// IsIgnored makes tracing see through it.
	IsIgnored bool
	Title     string
	Digest    *Digest
}

// Role is how much a file matters.
type Role int

// The roles. The lines of any file but a major one count only when a repair has no others.
const (
	Major Role = iota
	// Secondary is a sample or a translation, which can be at fault but mostly changes along with code.
	Secondary
	// Generated is a lock file, a vendored copy or the like.
	Generated
	// Supporting is a test, prose or a CI setting. To change only such files is no repair.
	Supporting
)

// changesFrom lists the paths in which the commit differs from one of its parents, or has at all if it has none.
func (c *Commit) changesFrom(repo *gitlog.Repo, parent int) ([]gitlog.Change, error) {
	var before gitlog.Commit
	after, err := repo.Commit(c.Hash)
	if err == nil && parent < len(c.Parents) {
		before, err = repo.Commit(c.Parents[parent].Hash)
	}
	if err != nil {
		return nil, err
	}
	return repo.Diff(before.Tree, after.Tree)
}

// version is a file as a commit changed it.
type version struct {
	*Commit
	file *fileDigest
}

// versions indexes the changes to one path: the mainline's by landing, and the others by commit.
type versions struct {
	mainline []version
	branches map[*Commit]*fileDigest
}

type pathIndex map[pathKey]*versions

// indexPaths takes commits in the order in which they landed.
func indexPaths(commits []*Commit) pathIndex {
	index := pathIndex{}
	for _, commit := range commits {
		for i := range commit.Digest.files {
			file := &commit.Digest.files[i]
			all := index[file.path]
			if all == nil {
				all = &versions{}
				index[file.path] = all
			}
			if commit.IsMainline {
				all.mainline = append(all.mainline, version{commit, file})
				continue
			}
			if all.branches == nil {
				all.branches = map[*Commit]*fileDigest{}
			}
			all.branches[commit] = file
		}
	}
	return index
}

// lastChange finds the first commit, from the given one down its first parents, that changed a path. It walks
// a branch commit by commit, and searches the mainline. It finds nothing beyond a shallow clone's edge.
func (index pathIndex) lastChange(from *Commit, path string) (version, bool) {
	all := index[keyOf(path)]
	if all == nil {
		return version{}, false
	}
	for ; !from.IsMainline; from = from.Parents[0] {
		if file := all.branches[from]; file != nil {
			return version{from, file}, true
		} else if len(from.Parents) == 0 {
			return version{}, false
		}
	}
	after := sort.Search(len(all.mainline), func(i int) bool { return all.mainline[i].Landing > from.Landing })
	if after == 0 {
		return version{}, false
	}
	return all.mainline[after-1], true
}

// nameIndex lists, for each name that is wanted, the commits that have it, in the order in which they landed.
type nameIndex struct {
	holders map[uint32][]*Commit
	// mayBeWanted spares most names the map when there are few repairs. It goes by a name's low bits.
	mayBeWanted [1 << 16]bool
}

func newNameIndex() *nameIndex { return &nameIndex{holders: map[uint32][]*Commit{}} }

func (index *nameIndex) want(names set) {
	for _, name := range names {
		index.holders[name], index.mayBeWanted[uint16(name)] = nil, true
	}
}

// add takes a commit's names in any order, and with repeats.
func (index *nameIndex) add(commit *Commit, names []uint32) {
	for _, name := range names {
		if !index.mayBeWanted[uint16(name)] {
			continue
		}
		if holders, isWanted := index.holders[name]; isWanted && (holders == nil || holders[len(holders)-1] != commit) {
			index.holders[name] = append(holders, commit)
		}
	}
}

// before leaves out what landed with the repair or later, so that evidence does not depend on when it was gathered.
func (index *nameIndex) before(repair *Commit, name uint32) []*Commit {
	holders := index.holders[name]
	return holders[:sort.Search(len(holders), func(i int) bool { return holders[i].ID >= repair.Start })]
}
