package reviews

import (
	"cmp"
	"context"
	"errors"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

// teamPattern is a review pattern from a repository's .calib.json.
type teamPattern struct {
	RepoID                                   int64
	Reviewer, Login, Phrase, Levels, Problem string
}

// readTeamPatterns has all text searched again if they have changed.
func readTeamPatterns(ctx context.Context, run *ingest.Run) error {
	db, repoID := run.DB, run.Source.ID
	var patterns []teamPattern
	err := store.Each(ctx, db, func(given struct{ Name, Value string }) error {
		p, err := parsePattern(given.Name + "=" + given.Value)
		row := teamPattern{RepoID: repoID, Reviewer: cmp.Or(p.Reviewer, given.Name), Login: p.Login, Phrase: p.Phrase, Levels: p.Levels}
		if errors.Is(err, errNoName) {
			row.Problem = "write its name as NAME or NAME@LOGIN, with no space"
		} else if err != nil {
			row.Problem = err.Error()
		}
		patterns = append(patterns, row)
		return nil
	}, "SELECT name, value FROM team_settings WHERE repo_id = ? AND key = 'review-patterns' AND problem = ''", repoID)
	if err != nil {
		return err
	}
	if isChanged, err := store.Replace(ctx, db, "team_review_patterns", repoID, patterns); err != nil || !isChanged {
		return err
	}
	return db.Steps(ctx, patternFormat.Settle)
}
