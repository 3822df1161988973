package blame

import "github.com/calib/calib/internal/git/gitlog"

// origin is where a line was before a commit moved it. It has no path if the commit removed several such lines.
type origin struct {
	path  string
	index int
}

const (
	fewestMovedLines = 10
	mostMovingFiles  = 60
)

func (d *Digest) movedShare() float64 {
	return float64(d.addedNames-d.freshNames) / float64(max(1, d.addedNames))
}

// movesCode is true of a commit that mostly moves code about, as when a file is split.
func (c *Commit) movesCode() bool {
	d := c.Digest
	return len(c.Parents) == 1 && d.addedLines >= fewestMovedLines && len(d.files) <= mostMovingFiles && d.movedShare() > 0.5
}

// removedBy finds each line of code that a commit removed, by its hash.
func (t *trail) removedBy(commit *Commit) (map[uint64]origin, error) {
	return t.removals.get(commit, func() (map[uint64]origin, error) {
		changes, err := commit.changesFrom(t.repo, 0)
		removed := map[uint64]origin{}
		for _, change := range changes {
			if err == nil && !change.Old.IsZero() && t.role(change.Path) == Major {
				err = noteRemovals(t.repo, change, removed)
			}
		}
		return removed, err
	})
}

func noteRemovals(repo *gitlog.Repo, change gitlog.Change, removed map[uint64]origin) error {
	oldText, newText, err := readTexts(repo, change)
	if isUnreadable(err) || len(oldText) > largestFile {
		return nil
	}
	before, after := syntaxOf(change.Path).parseVersions(oldText, newText)
	for _, h := range diff(before.hashes, after.hashes) {
		for i := h.oldStart; i < h.oldEnd; i++ {
			from := origin{change.Path, before.places[i]}
			if _, isRepeated := removed[before.hashes[i]]; isRepeated {
				from = origin{}
			}
			removed[before.hashes[i]] = from
		}
	}
	return err
}
