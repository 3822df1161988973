// Package gh runs GitHub's command-line client, so that the user's settings for it change no answer.
package gh

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// The failures that a user can mend.
var (
	ErrMissing   = errors.New("gh is not installed; get it from https://cli.github.com")
	ErrLoggedOut = errors.New("gh is not logged in; run `gh auth login`, or set GH_TOKEN")
)

const statusLoggedOut = 4

// Run runs gh in a directory and returns what it printed. After a failure that may be GitHub's account of it.
func Run(ctx context.Context, dir string, limit time.Duration, args ...string) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var stderr bytes.Buffer
	client := command(limited, dir, "gh", args...)
	client.Stderr = &stderr
	answer, err := client.Output()
	complaint, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
	switch {
	case err == nil:
		return answer, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, fmt.Errorf("gh gave no answer in %v", limit)
	case errors.Is(err, exec.ErrNotFound):
		return nil, ErrMissing
	case client.ProcessState.ExitCode() == statusLoggedOut, strings.Contains(complaint, "HTTP 401"):
		return nil, ErrLoggedOut
	}
	return answer, fmt.Errorf("gh failed (%.300s)", cmp.Or(strings.TrimPrefix(complaint, "gh: "), err.Error()))
}

// unwanted are the variables that would have gh answer for another repository, colour or page its
// answer, or mix a trace into its complaints.
var unwanted = []string{
	"GH_REPO", "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "CLICOLOR_FORCE", "GH_FORCE_TTY", "GH_DEBUG", "DEBUG",
}

func command(ctx context.Context, dir, program string, args ...string) *exec.Cmd {
	c := exec.CommandContext(ctx, program, args...)
	c.Dir, c.WaitDelay = dir, time.Second
	c.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(unwanted, name)
	})
	c.Env = append(c.Env, "NO_COLOR=1", "GH_PAGER=cat", "GH_PROMPT_DISABLED=1", "GH_NO_UPDATE_NOTIFIER=1")
	return c
}
