package history

import (
	"cmp"
	"context"
	"database/sql"
	"regexp"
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
	"commit_titles_fill", "commit_marks_fill", "path_kinds_fill", "repair_marks_fill",
	"culprit_names_fill", "reverts_fill", "named_culprits_fill", "repair_claims_fill",
}

type trailer struct {
	CommitID          int64
	Kind, Value, Name string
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
		for line := range strings.Lines(commit.Message) {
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
	if firstID > 0 { // a person may have named one of the new commits as a culprit
		return db.Step(ctx, "corrected_changes_mark")
	}
	// Messages decide which commits are traced, and bear on the ranks of their suspects.
	firstFixID, err := store.One[*int64](ctx, db, "SELECT min(fix_id) FROM commit_rows CROSS JOIN traced_fixes ON fix_id = id WHERE repo_id = ?", repoID)
	if err != nil || firstFixID == nil {
		return err
	}
	return db.Steps(ctx, []string{"traces_drop", "suspects_rank"}, sql.Named("first_fix_id", firstFixID))
}

var (
	revertsLine = regexp.MustCompile(`^This reverts commit ([0-9a-fA-F]{7,})`)
	fixesValue  = regexp.MustCompile(`^(?i)(?:commit +)?([0-9a-f]{7,40})\b`)
	personValue = regexp.MustCompile(`^(.*?)\s*(?:<([^<>]*)>.*)?$`)
	pickedLine  = regexp.MustCompile(`^\(cherry picked from commit ([0-9a-f]{7,40})\)`)
	// revisionValue is Phabricator's name for a change, alone or at the end of its address.
	revisionValue = regexp.MustCompile(`(?:^|/)D(\d+)$`)
	personKinds   = map[string]string{
		"co-authored-by": "co-author", "reviewed-by": "reviewer", "acked-by": "reviewer", "approved-by": "reviewer",
		"assisted-by": "assisted-by", "made-with": "made-with", "amp-thread-id": "amp-thread-id",
	}
)

// parseTrailer returns the commit or the person that a line of a message names, if any.
func parseTrailer(line string) []trailer {
	line = strings.TrimSpace(line)
	if match := revertsLine.FindStringSubmatch(line); match != nil {
		return []trailer{{Kind: "reverts", Value: strings.ToLower(match[1])}}
	}
	if match := pickedLine.FindStringSubmatch(line); match != nil {
		return []trailer{{Kind: "picked from", Value: match[1]}}
	}
	key, value, _ := strings.Cut(line, ":")
	key, value = strings.ToLower(key), strings.TrimSpace(value)
	if key == "fixes" {
		if match := fixesValue.FindStringSubmatch(value); match != nil {
			return []trailer{{Kind: "fixes", Value: strings.ToLower(match[1])}}
		}
	}
	if key == "differential revision" {
		if match := revisionValue.FindStringSubmatch(value); match != nil {
			return []trailer{{Kind: "revision", Value: "d" + match[1]}}
		}
	}
	if kind, ok := personKinds[key]; ok && value != "" {
		match := personValue.FindStringSubmatch(value)
		return []trailer{{Kind: kind, Value: strings.ToLower(cmp.Or(match[2], match[1])), Name: match[1]}}
	}
	return nil
}
