package gh

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Repo is a repository on GitHub, or on a GitHub Enterprise host.
type Repo struct{ Host, Owner, Name string }

func (r Repo) String() string { return r.Host + "/" + r.Owner + "/" + r.Name }

const (
	publicHost = "github.com"
	// localLimit is for programs that only read their settings.
	localLimit = 5 * time.Second
)

var (
	remoteURL = regexp.MustCompile(`(?i)^(?:([a-z+]+)://(?:[^/]*@)?(\w[\w.-]*)(?::\d+)?/|(?:[^@/]+@)?(\w[\w.-]*):/?)([\w.-]+)/([\w.-]+?)(?:\.git)?/*$`)
	sshHost   = regexp.MustCompile(`(?m)^hostname (\S+)`)
	// publicNames include the usual aliases for a second account, whose SSH settings cron may not see.
	publicNames = regexp.MustCompile(`^(?:(?:ssh\.|www\.)?github\.com(?:[-_][^.]*)?|[^.]*github[^.]*)$`)
)

// ParseRemote tells which repository a remote's URL names, if it is on GitHub.
func ParseRemote(ctx context.Context, url string) (Repo, bool) {
	match := remoteURL.FindStringSubmatch(url)
	if match == nil {
		return Repo{}, false
	}
	scheme, host := strings.ToLower(match[1]), match[2]+match[3]
	if (scheme == "" || strings.Contains(scheme, "ssh")) && host != publicHost {
		host = resolveAlias(ctx, host)
	}
	repo := Repo{Host: strings.ToLower(host), Owner: match[4], Name: match[5]}
	switch {
	case strings.EqualFold(repo.Host, os.Getenv("GH_HOST")):
		return repo, true
	case publicNames.MatchString(repo.Host):
		repo.Host = publicHost
		return repo, true
	}
	return repo, strings.HasPrefix(repo.Host, "github.") || strings.HasSuffix(repo.Host, ".ghe.com")
}

// resolveAlias asks ssh which host it would connect to. It makes no connection.
func resolveAlias(ctx context.Context, host string) string {
	ctx, cancel := context.WithTimeout(ctx, localLimit)
	defer cancel()
	settings, _ := command(ctx, "", "ssh", "-G", host).Output() // without ssh there are no aliases
	if match := sshHost.FindSubmatch(settings); match != nil {
		return string(match[1])
	}
	return host
}

// preferredRemotes are in gh's own order: a fork's pull requests are merged upstream.
var preferredRemotes = []string{"upstream", "github", "origin"}

// FindRepo tells which repository on GitHub a clone belongs to.
func FindRepo(ctx context.Context, dir string) (Repo, error) {
	limited, cancel := context.WithTimeout(ctx, localLimit)
	defer cancel()
	listing, err := command(limited, dir, "git", "remote", "--verbose").Output()
	if err != nil {
		return Repo{}, fmt.Errorf("`git remote` failed there (%w)", err)
	}
	type remote struct{ name, url string }
	var remotes []remote
	for line := range strings.Lines(string(listing)) {
		if fields := strings.Fields(line); len(fields) >= 3 && fields[2] == "(fetch)" {
			remotes = append(remotes, remote{fields[0], fields[1]})
		}
	}
	rank := func(r remote) int { return slices.Index(append(slices.Clip(preferredRemotes), r.name), r.name) }
	slices.SortStableFunc(remotes, func(a, b remote) int { return rank(a) - rank(b) })
	for _, r := range remotes {
		if repo, ok := ParseRemote(ctx, r.url); ok {
			return repo, nil
		}
	}
	return Repo{}, errors.New("none of its remotes is on GitHub; add one, or set GH_HOST to your GitHub Enterprise host")
}
