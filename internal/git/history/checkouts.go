package history

import (
	"context"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

// checkout is an open clone with its mainline.
type checkout struct {
	*gitlog.Repo
	tip gitlog.Tip
	// noMainline says why it has no tip, as when only another clone has the branch that --ref names.
	noMainline error
}

type checkouts []checkout

// openClones opens the clone at a source's path, and after it those of its other clones that can be read.
func openClones(ctx context.Context, db *store.DB, source ingest.Source) (open checkouts, err error) {
	others, err := otherClones(ctx, db, source)
	if err != nil {
		return nil, err
	}
	for i, path := range slices.Concat([]string{source.Path}, others) {
		if repo, err := gitlog.Open(path); err == nil {
			tip, err := repo.Mainline(ingest.Value(ingest.OptionsOf[Options](source).Ref))
			open = append(open, checkout{repo, tip, err})
		} else if i == 0 {
			return nil, err
		}
	}
	if err = open.fullest().noMainline; err != nil {
		open.close()
	}
	return open, err
}

func (open checkouts) close() {
	for _, c := range open {
		c.Close()
	}
}

// fullest picks the clone to read. Of equals it is the first.
func (open checkouts) fullest() checkout {
	best := open[0]
	for _, c := range open[1:] {
		if c.noMainline == nil && (best.noMainline != nil || c.isFullerThan(best)) {
			best = c
		}
	}
	return best
}

// isFullerThan puts a whole clone before a shallow or blobless one, then one that has the other's tip, then the newer tip.
func (c checkout) isFullerThan(other checkout) bool {
	if c.isWhole() != other.isWhole() {
		return c.isWhole()
	} else if c.has(other.tip) != other.has(c.tip) {
		return c.has(other.tip)
	}
	own, _ := c.Commit(c.tip.Hash) // with no commits it is the older
	theirs, _ := other.Commit(other.tip.Hash)
	return own.Committed.After(theirs.Committed)
}

func (c checkout) isWhole() bool { return len(c.Edges()) == 0 && !c.IsPartial() }

func (c checkout) has(tip gitlog.Tip) bool {
	_, err := c.Commit(tip.Hash)
	return err == nil
}
