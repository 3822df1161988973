package history

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/blame"
	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// graph is the stored history of one repository, as tracing needs it.
type graph struct {
	// commits are in the order in which they landed.
	commits []*blame.Commit
	byID    map[int64]*blame.Commit
	// kinds has the paths that are not plain code.
	kinds map[string]pathKind
}

type pathKind struct {
	Path, Kind string
	IsCode     bool
}

type graphRow struct {
	// ChangeID is 0 for a commit that is part of the same change as the merge that brought it in.
	ID, Landing, ChangeID          int64
	Hash, Parents, MergedBy, Title string
	BasePosition                   int
	IsMainline, IsEdge             bool
}

func loadGraph(ctx context.Context, db *store.DB, repoID int64, ignored []gitlog.Hash) (*graph, error) {
	g := &graph{byID: map[int64]*blame.Commit{}, kinds: map[string]pathKind{}}
	rows, err := store.Select[graphRow](ctx, db, `
		SELECT id, landing, hash, title, base_position, is_mainline, is_edge,
		       coalesce(iif(is_mainline, id, change_id), 0) AS change_id, coalesce(merged_by, '') AS merged_by,
		       coalesce((SELECT group_concat(parent_hash, ' ') FROM commit_parents WHERE commit_id = id), '') AS parents
		FROM commit_rows
		CROSS JOIN commit_titles ON commit_titles.commit_id = id
		LEFT JOIN inner_pulls ON inner_pulls.commit_id = id
		WHERE repo_id = ? ORDER BY landing, id`, repoID)
	if err != nil {
		return nil, err
	}
	starts := changeStarts(rows)
	byHash := map[gitlog.Hash]*blame.Commit{}
	for i, row := range rows {
		commit := &blame.Commit{
			ID: row.ID, Landing: row.Landing, Hash: gitlog.ParseHash(row.Hash), Title: row.Title,
			IsMainline: row.IsMainline, IsEdge: row.IsEdge, Start: starts[i], IsChange: row.ChangeID == row.ID, Digest: &blame.Digest{},
		}
		g.commits, g.byID[row.ID], byHash[commit.Hash] = append(g.commits, commit), commit, commit
	}
	for i, row := range rows {
		for _, hash := range lineage(strings.Fields(row.Parents), row.BasePosition) {
			g.commits[i].Parents = append(g.commits[i].Parents, byHash[gitlog.ParseHash(hash)])
		}
	}
	for _, hash := range ignored {
		if commit := byHash[hash]; commit != nil {
			commit.IsIgnored = true
		}
	}
	return g, store.Each(ctx, db, func(row pathKind) error {
		g.kinds[row.Path] = row
		return nil
	}, queries.SQL("paths_special"), sql.Named("repo_id", repoID))
}

// changeStarts gives each commit the id of the first in its change. Stored pull requests play no part, since they may arrive after tracing.
func changeStarts(rows []graphRow) []int64 {
	changeOf, first := map[string]int64{}, map[int64]int64{}
	for _, row := range slices.Backward(rows) {
		change := cmp.Or(row.ChangeID, changeOf[row.MergedBy])
		changeOf[row.Hash], first[change] = change, row.ID
	}
	starts := make([]int64, len(rows))
	for i, row := range rows {
		starts[i] = first[changeOf[row.Hash]]
	}
	return starts
}

func (g *graph) loadDigests(ctx context.Context, db *store.DB, repoID int64) error {
	type row struct {
		CommitID int64
		Digest   []byte
	}
	return store.Each(ctx, db, func(r row) error {
		if commit := g.byID[r.CommitID]; commit != nil {
			commit.Digest = blame.ParseDigest(r.Digest)
		}
		return nil
	}, "SELECT commit_id, digest FROM commit_rows CROSS JOIN commit_diffs ON commit_id = id WHERE repo_id = ?", repoID)
}

func (g *graph) role(path string) blame.Role {
	switch g.kinds[path].Kind {
	case "", "manifest":
		return blame.Major
	case "sample", "translation":
		return blame.Secondary
	case "generated":
		return blame.Generated
	}
	return blame.Supporting
}

func (g *graph) isCode(path string) bool {
	kind, isSpecial := g.kinds[path]
	return !isSpecial || kind.IsCode
}
