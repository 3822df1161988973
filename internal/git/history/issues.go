package history

import (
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
	if run.Offline || !slices.ContainsFunc(repo.RemoteURLs(), isOnGitHub) {
		return nil
	}
	issues := askGitHub(ctx, repo.Root, ghTimeLimit)
	if issues == nil {
		return nil
	}
	type mention struct {
		RepoID, Number int64
		Word           string
	}
	var mentions []mention
	var numbers []int64
	for _, issue := range issues {
		numbers = append(numbers, issue.Number)
		for _, found := range possibleRepairs(issue.Title + "\n\n" + issue.Body) {
			mentions = append(mentions, mention{run.Source.ID, issue.Number, found})
		}
	}
	// An issue that is no longer listed was reopened or lost its label, unless it fell off the end of a full list.
	var firstListed int64
	if len(issues) >= mostIssues {
		firstListed = slices.Min(numbers)
	}
	if err := run.DB.Exec(ctx, "DELETE FROM issue_mentions WHERE repo_id = ? AND number >= ?", run.Source.ID, firstListed); err != nil {
		return err
	}
	return store.Insert(ctx, run.DB, "issue_mentions", mentions)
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
