package history

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

// MergeCopies finds the repositories that are new or read differently, and have turned out to be copies of another.
// Of each pair it keeps the fuller history, and has the other forgotten.
func MergeCopies(ctx context.Context, env ingest.Env, forget func(sourceID int64) error) error {
	repoIDs, err := store.Select[int64](ctx, env.DB,
		"SELECT id FROM repos WHERE (id, 1) IN stale_changes AND (SELECT count(*) FROM repos) > 1 ORDER BY id DESC")
	for i := 0; err == nil && i < len(repoIDs); i++ {
		err = mergeIfCopy(ctx, env, repoIDs[i], forget)
	}
	return err
}

func mergeIfCopy(ctx context.Context, env ingest.Env, repoID int64, forget func(sourceID int64) error) error {
	db := env.DB
	c, err := store.One[clone](ctx, db, `
		SELECT path, name, web_url, cloned_from, shallow <> '' AS is_shallow,
		       (SELECT json_group_array(hash ORDER BY landing DESC) FROM commit_rows WHERE repo_id = repos.id AND is_mainline) AS mainline
		FROM repos JOIN source_rows USING (id) WHERE id = ?`, repoID)
	if err != nil || c.Path == "" { // it may have been merged already
		return err
	}
	otherID, err := c.original(ctx, db, repoID)
	if err != nil || otherID == 0 {
		return err
	}
	pair, err := store.Select[ingest.Source](ctx, db, `
		SELECT source_rows.* FROM repos JOIN source_rows USING (id) WHERE id IN (?, ?)
		ORDER BY shallow <> '', (SELECT max(committed_us) FROM commit_rows WHERE repo_id = repos.id) DESC,
		         (SELECT max(landing) FROM commit_rows WHERE repo_id = repos.id) DESC, failure IS NOT NULL, id`, repoID, otherID)
	if err != nil {
		return err
	}
	kept, merged := pair[0], pair[1]
	if noteCopy(env, merged.Path, kept.Path); jsonl.Marshal(merged.Options) != jsonl.Marshal(kept.Options) {
		env.Console.Warnf("%s and %s were read with different options. Both sets now count, but --ref and any that clash are those of the first "+
			"to be ingested; `calib status` shows them", merged.Path, kept.Path)
	}
	return cmp.Or(
		markStale(ctx, db, "repo_id = ?", merged.ID),
		db.Step(ctx, "repos_merge", sql.Named("kept_id", kept.ID), sql.Named("source_id", merged.ID)),
		forget(merged.ID),
		db.Steps(ctx, dropSteps),
		readMessages(ctx, db, kept.ID, 0)) // under its new names
}
