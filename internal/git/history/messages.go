package history

import (
	"cmp"
	"context"
	"database/sql"
	"strings"

	"github.com/calib/calib/internal/store"
)

// rebuild derives again what follows from the stored commits and suspects.
func rebuild(ctx context.Context, db *store.DB) error {
	repoIDs, err := store.Select[int64](ctx, db, "SELECT id FROM repos")
	if err != nil {
		return err
	}
	if err := cmp.Or(db.Step(ctx, "commit_orphans_drop"), db.Exec(ctx, "DELETE FROM commit_trailers; DELETE FROM path_kinds")); err != nil {
		return err
	}
	for _, repoID := range repoIDs {
		if err := readMessages(ctx, db, repoID, 0); err != nil {
			return err
		}
	}
	return db.Step(ctx, "traces_drop")
}

// messageSteps derive what messages say, each from the ones before it.
var messageSteps = []string{
	"commit_titles_fill", "inner_pulls_fill", "commit_marks_fill", "path_kinds_fill", "repair_marks_fill",
	"culprit_names_fill", "reverts_fill", "named_culprits_fill", "repair_claims_fill",
}

// readMessages finds the trailers, titles, repairs and reverts among a repository's commits from the given id on.
func readMessages(ctx context.Context, db *store.DB, repoID, firstID int64) error {
	type message struct {
		ID      int64
		Message string
	}
	var trailers []trailer
	isAny := false
	err := store.Each(ctx, db, func(commit message) error {
		isAny = true
		for line := range strings.Lines(comment.ReplaceAllString(commit.Message, "")) {
			for _, found := range parseTrailer(line) {
				found.CommitID = commit.ID
				trailers = append(trailers, found)
			}
		}
		return nil
	}, "SELECT id, message FROM commit_rows WHERE id >= ? AND +repo_id = ?", firstID, repoID)
	if err != nil || !isAny {
		return err
	}
	if err := store.Insert(ctx, db, "commit_trailers", trailers); err != nil {
		return err
	}
	if err := db.Steps(ctx, messageSteps, sql.Named("repo_id", repoID), sql.Named("first_commit_id", firstID)); err != nil {
		return err
	}
	if err := markStale(ctx, db, "id >= ? AND +repo_id = ?", firstID, repoID); err != nil {
		return err
	}
	if firstID > 0 {
		return nil
	}
	// Messages decide which commits are traced, and bear on the ranks of their suspects.
	firstFixID, err := store.One[*int64](ctx, db, "SELECT min(fix_id) FROM commit_rows CROSS JOIN traced_fixes ON fix_id = id WHERE repo_id = ?", repoID)
	if err != nil || firstFixID == nil {
		return err
	}
	return db.Steps(ctx, []string{"traces_drop", "suspects_rank"}, sql.Named("first_fix_id", firstFixID))
}
