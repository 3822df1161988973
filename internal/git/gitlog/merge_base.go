package gitlog

import (
	"errors"
	"slices"
)

// MergeBase returns the newest commit that two others both reach, or zero if this clone has none.
func (r *Repo) MergeBase(a, b Hash) (base Hash, err error) {
	bases, err := r.commonAncestors(a, b)
	for _, candidate := range bases {
		isNewer := base.IsZero()
		if !isNewer && err == nil { // dates that are out of order can put a commit before its descendant
			isNewer, err = r.isAncestor(base, candidate)
		}
		if isNewer {
			base = candidate
		}
	}
	return base, err
}

func (r *Repo) isAncestor(older, newer Hash) (bool, error) {
	bases, err := r.commonAncestors(older, newer)
	return slices.Contains(bases, older), err
}

// commonAncestors walks down from both commits, newest first, until all that is left lies below one that they share.
// Dates only steer the walk, so it finds each merge base when they are out of order.
func (r *Repo) commonAncestors(a, b Hash) (bases []Hash, err error) {
	const fromA, fromB, belowBase = 1, 2, 4
	marks := map[Hash]int{}
	var queue []Commit
	visit := func(hash Hash, mark int) error {
		if marks[hash]&mark == mark {
			return nil
		}
		marks[hash] |= mark
		commit, err := r.Commit(hash)
		at, _ := slices.BinarySearchFunc(queue, commit, func(a, b Commit) int { return a.Committed.Compare(b.Committed) })
		queue = slices.Insert(queue, at, commit)
		return err
	}
	err = errors.Join(visit(a, fromA), visit(b, fromB))
	for err == nil && slices.ContainsFunc(queue, func(c Commit) bool { return marks[c.Hash]&belowBase == 0 }) {
		commit := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		mark := marks[commit.Hash]
		if mark == fromA|fromB {
			bases, mark = append(bases, commit.Hash), mark|belowBase
		}
		for _, parent := range commit.Parents {
			err = errors.Join(err, visit(parent, mark))
		}
	}
	return bases, err
}
