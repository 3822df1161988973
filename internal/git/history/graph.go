package history

import (
	"context"
	"sort"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/store"
)

// graph is the stored history of one repository, indexed to find the last change to a path.
type graph struct {
	byHash map[gitlog.Hash]*node
	// changes lists, by path, the commits that changed it: the mainline's by landing, and the others.
	changes map[string]*pathChanges
}

type node struct {
	id, landing       int64
	hash, firstParent gitlog.Hash
	isMainline        bool
}

type pathChanges struct {
	mainline []*node
	branches map[*node]bool
}

func loadGraph(ctx context.Context, db *store.DB, repoID int64) (*graph, error) {
	g := &graph{byHash: map[gitlog.Hash]*node{}, changes: map[string]*pathChanges{}}
	type commit struct {
		ID, Landing       int64
		Hash, FirstParent string
		IsMainline        bool
	}
	byID := map[int64]*node{}
	err := store.Each(ctx, db, func(c commit) error {
		n := &node{c.ID, c.Landing, gitlog.ParseHash(c.Hash), gitlog.ParseHash(c.FirstParent), c.IsMainline}
		g.byHash[n.hash], byID[n.id] = n, n
		return nil
	}, `SELECT id, landing, hash, coalesce(parent_hash, '') AS first_parent, is_mainline
		FROM commit_rows LEFT JOIN commit_parents ON commit_id = id AND position = 1
		WHERE repo_id = ? AND landing > 0`, repoID)
	if err != nil {
		return nil, err
	}
	type change struct {
		CommitID int64
		Path     string
	}
	return g, store.Each(ctx, db, func(c change) error {
		changes := g.changes[c.Path]
		if changes == nil {
			changes = &pathChanges{branches: map[*node]bool{}}
			g.changes[c.Path] = changes
		}
		if n := byID[c.CommitID]; n.isMainline {
			changes.mainline = append(changes.mainline, n)
		} else {
			changes.branches[n] = true
		}
		return nil
	}, `SELECT commit_id, path
		FROM commit_rows CROSS JOIN commit_paths ON commit_id = commit_rows.id CROSS JOIN paths ON paths.id = path_id
		WHERE repo_id = ? AND landing > 0 ORDER BY landing`, repoID)
}

// LastChange walks a branch commit by commit, and searches the mainline. It finds nothing beyond a shallow clone's edge.
func (g *graph) LastChange(from gitlog.Hash, path string) (gitlog.Hash, bool) {
	changes, n := g.changes[path], g.byHash[from]
	if changes == nil {
		return gitlog.Hash{}, false
	}
	for ; n != nil && !n.isMainline; n = g.byHash[n.firstParent] {
		if changes.branches[n] {
			return n.hash, true
		}
	}
	if n == nil {
		return gitlog.Hash{}, false
	}
	after := sort.Search(len(changes.mainline), func(i int) bool { return changes.mainline[i].landing > n.landing })
	if after == 0 {
		return gitlog.Hash{}, false
	}
	return changes.mainline[after-1].hash, true
}
