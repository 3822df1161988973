package check

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"

	"github.com/calib/calib/internal/git/blame"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// content is what decides a branch's class.
type content struct {
	added, removed int
	// substance is nil if the branch is empty or cannot be read. For the latter, whyUnread says why.
	substance *int
	whyUnread string
	// uncounted are the files that are not code.
	uncounted []string
}

func (b *Branch) measure(ctx context.Context, db *store.DB, repoID int64) (c content, err error) {
	if len(b.changes) == 0 {
		return c, nil
	}
	type kind struct {
		Substance int
		IsCode    bool
	}
	kinds, err := store.Select[kind](ctx, db, queries.SQL("branch_kinds"), sql.Named("repo_id", repoID), sql.Named("paths", jsonl.Marshal(b.Paths)))
	if err != nil {
		return c, err
	}
	substance := 0
	for i, kind := range kinds {
		if substance = max(substance, kind.Substance); !kind.IsCode {
			c.uncounted = append(c.uncounted, b.Paths[i])
			continue
		}
		added, removed, whyUnread, err := blame.CountLines(b.repo, b.changes[i])
		if err = cmp.Or(err, ctx.Err()); err != nil || whyUnread != "" {
			return content{whyUnread: fmt.Sprintf("its lines cannot be counted, since %s %s", b.Paths[i], whyUnread)}, err
		}
		c.added, c.removed = c.added+added, c.removed+removed
	}
	c.substance = &substance
	return c, nil
}
