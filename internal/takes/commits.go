package takes

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

// dateByCommits looks up the last commit of each undated page whose committed content has changed.
func dateByCommits(ctx context.Context, run *ingest.Run, paths map[string]string) error {
	root, isInRepo := gitlog.FindRoot(run.Source.Path)
	if !isInRepo {
		return nil
	}
	type undated struct {
		ID                  int64
		Slug, CommittedBlob string
	}
	pages, err := store.Select[undated](ctx, run.DB, "SELECT * FROM page_rows WHERE source_id = ? AND stated_us IS NULL", run.Source.ID)
	if err != nil || len(pages) == 0 {
		return err
	}
	head, err := gitlog.OpenHead(root)
	if err != nil {
		run.Console.Notef("%v. Pages with no date of their own are dated by their files", err)
		return nil
	}
	defer head.Close()
	changed := map[string]int64{}
	for _, page := range pages {
		relative, _ := filepath.Rel(root, paths[page.Slug])
		if blob, ok := head.Files[filepath.ToSlash(relative)]; ok && blob.String() != page.CommittedBlob {
			changed[filepath.ToSlash(relative)] = page.ID
		}
	}
	commits, err := head.LastCommits(ctx, slices.Collect(maps.Keys(changed)))
	for path, commit := range commits {
		if err == nil {
			err = run.DB.Exec(ctx, "UPDATE page_rows SET committed_us = ?, committed_blob = ? WHERE id = ?",
				commit.Committed.UnixMicro(), head.Files[path].String(), changed[path])
		}
	}
	return err
}
