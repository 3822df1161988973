package blame

import "slices"

// Shape is what a repair is like, whichever commit it mends. The table `traced_fixes` explains each fact.
type Shape struct {
	AddedNames, BranchCommits int
	BranchNames               float64
}

// mostBranchCommits keeps a long branch from costing the square of its length.
const mostBranchCommits = 50

// shapeOf measures a repair against the commits that came before it on its own branch.
func (t *Tracer) shapeOf(repair *Commit, v vocabulary) Shape {
	shape := Shape{AddedNames: len(v.added)}
	var followed []uint32
	for commit := repair; len(commit.Parents) > 0 && shape.BranchCommits < mostBranchCommits; {
		if commit = commit.Parents[0]; commit.Start != repair.Start {
			break
		}
		if len(commit.Parents) < 2 {
			shape.BranchCommits++
			followed = slices.Concat(followed, shared(v.added, commit.Digest.brought), shared(v.removed, commit.Digest.dropped))
		}
	}
	for _, name := range setOf(followed) {
		shape.BranchNames += 1 / float64(max(1, len(t.bringers.before(repair, name))))
	}
	return shape
}

func shared(few, many set) set {
	return slices.DeleteFunc(slices.Clone(few), func(hash uint32) bool { return !many.has(hash) })
}
