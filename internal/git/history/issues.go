package history

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

const ghTimeLimit = 15 * time.Second

var (
	gitHubRemote = regexp.MustCompile(`(?i)^(?:[a-z+]+://)?(?:[^@/]+@)?(?:ssh\.|www\.)?github\.com[:/]`)
	word         = regexp.MustCompile(`[\pL\pN_]+`)
	commitWord   = regexp.MustCompile(`^[0-9a-f]{7,40}$`)
)

type issue struct {
	Number      int64
	Title, Body string
}

// readIssues notes the words that might name a commit in closed regression issues.
// It is best effort: without an answer from gh, the issues that are already stored stand.
func readIssues(ctx context.Context, run *ingest.Run, repo *gitlog.Repo) error {
	if run.Offline || !slices.ContainsFunc(repo.RemoteURLs(), gitHubRemote.MatchString) {
		return nil
	}
	type mention struct {
		RepoID, Number int64
		Word           string
	}
	var mentions []mention
	for _, issue := range askGitHub(ctx, repo.Root, ghTimeLimit) {
		if err := run.DB.Exec(ctx, "DELETE FROM issue_mentions WHERE repo_id = ? AND number = ?", run.Source.ID, issue.Number); err != nil {
			return err
		}
		for _, found := range word.FindAllString(issue.Title+"\n"+issue.Body, -1) {
			if commitWord.MatchString(found) {
				mentions = append(mentions, mention{run.Source.ID, issue.Number, found})
			}
		}
	}
	return store.Insert(ctx, run.DB, "issue_mentions", mentions)
}

func askGitHub(ctx context.Context, dir string, limit time.Duration) []issue {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	gh := exec.CommandContext(ctx, "gh", "issue", "list", "--state", "closed", "--label", "regression",
		"--json", "number,title,body", "--limit", "100")
	gh.Dir, gh.WaitDelay = dir, time.Second
	// Either variable would have gh answer for another repository.
	gh.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "GH_REPO=") || strings.HasPrefix(variable, "GIT_DIR=")
	})
	var issues []issue
	if answer, err := gh.Output(); err != nil || json.Unmarshal(answer, &issues) != nil {
		return nil
	}
	return issues
}
