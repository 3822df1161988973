package history

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/calib/calib/internal/gh"
	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

const (
	ghTimeLimit = 15 * time.Second
	mostIssues  = 100
)

type issue struct {
	Number      int64
	Title, Body string
}

// readIssues notes the words that might name a repair in closed regression issues.
// It is best effort: without an answer from gh, the issues that are already stored stand.
func readIssues(ctx context.Context, run *ingest.Run, repo *gitlog.Repo) error {
	isOnGitHub := func(url string) bool {
		_, ok := gh.ParseRemote(ctx, url)
		return ok
	}
	type mention struct {
		RepoID, Number int64
		Word           string
	}
	if run.Offline && len(repo.RemoteURLs()) > 0 {
		return nil
	} else if !slices.ContainsFunc(repo.RemoteURLs(), isOnGitHub) {
		return replaceRows[mention](ctx, run.DB, "issue_mentions", run.Source.ID, nil)
	}
	issues := askGitHub(ctx, repo.Root, ghTimeLimit)
	if issues == nil {
		return nil
	}
	// An issue that is no longer listed was reopened or lost its label, unless it fell off the end of a full list.
	var firstListed int64
	if len(issues) >= mostIssues {
		firstListed = slices.MinFunc(issues, func(a, b issue) int { return cmp.Compare(a.Number, b.Number) }).Number
	}
	mentions, err := store.Select[mention](ctx, run.DB, "SELECT * FROM issue_mentions WHERE repo_id = ? AND number < ?", run.Source.ID, firstListed)
	if err != nil {
		return err
	}
	for _, issue := range issues {
		for _, found := range possibleRepairs(issue.Title + "\n\n" + issue.Body) {
			mentions = append(mentions, mention{run.Source.ID, issue.Number, found})
		}
	}
	return replaceRows(ctx, run.DB, "issue_mentions", run.Source.ID, mentions)
}

// askGitHub returns nil if there is no answer, which an empty list is not.
func askGitHub(ctx context.Context, dir string, limit time.Duration) []issue {
	answer, err := gh.Run(ctx, dir, limit, "issue", "list", "--state", "closed", "--label", "regression",
		"--json", "number,title,body", "--limit", strconv.Itoa(mostIssues))
	var issues []issue
	if err != nil || json.Unmarshal(answer, &issues) != nil {
		return nil
	}
	return issues
}
