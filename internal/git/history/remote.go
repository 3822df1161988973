package history

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog"
)

// forgeURL is a remote on a named host, over HTTP(S) or SSH. Its parts hold nothing that could break out of a link.
var forgeURL = regexp.MustCompile(`^(?:(https?)://(?:[^/]*@)?([\w-]+(?:\.[\w-]+)+(?::\d+)?)/|ssh://(?:[^/]*@)?([\w-]+(?:\.[\w-]+)+)(?::\d+)?/|(?:[^/:]*@)?([\w-]+(?:\.[\w-]+)+):/?)([\w~][\w~./%-]*?)(?:\.git)?/?$`)

// webURL returns the page of a remote, without any user name or password, or "" if it has none.
func webURL(remote string) string {
	parts := forgeURL.FindStringSubmatch(remote)
	if parts == nil {
		return ""
	}
	scheme, host, path := cmp.Or(parts[1], "https"), strings.TrimPrefix(strings.TrimPrefix(parts[2]+parts[3]+parts[4], "ssh."), "www."), parts[5]
	return scheme + "://" + host + "/" + path
}

func webURLs(repo *gitlog.Repo) (urls []string) {
	for _, remote := range repo.RemoteURLs() {
		if url := webURL(remote); url != "" {
			urls = append(urls, url)
		}
	}
	return urls
}

// clonedFrom returns the default remote if that is a repository on this machine.
func clonedFrom(repo *gitlog.Repo) string {
	path := strings.TrimPrefix(cmp.Or(repo.RemoteURLs()...), "file://")
	if !filepath.IsAbs(path) {
		return ""
	}
	resolved, _ := filepath.EvalSymlinks(path)
	return strings.TrimSuffix(cmp.Or(resolved, path), string(filepath.Separator)+".git")
}

// pullMerge is the subject that `git pull` writes, or `git merge origin/BRANCH`. git leaves out "into" for a main branch.
var pullMerge = regexp.MustCompile(`^Merge (?:branch '([^']+)' of (\S+)|(?:remote-tracking |remote )?branch '(?:refs/remotes/)?(?:origin|upstream)/([^']+)')(?: into '?([^' ]+)'?)?$`)

// basePosition says which parent a commit continues, from 1. Where `git pull` merged a branch into a copy of
// itself, that is the second: the first is only one person's work.
func basePosition(subject string, parents int, ownURLs []string) int {
	if parents != 2 {
		return 1
	}
	parts := pullMerge.FindStringSubmatch(subject)
	if parts == nil {
		return 1
	}
	branch, from, into := parts[1]+parts[3], webURL(parts[2]), parts[4]
	isItself := into == branch || into == "" && (branch == "main" || branch == "master")
	// A maintainer who pulls a contributor's main branch has merged a change like any other.
	isFork := from != "" && len(ownURLs) > 0 && !slices.ContainsFunc(ownURLs, func(own string) bool { return strings.EqualFold(pathOf(own), pathOf(from)) })
	if isItself && !isFork {
		return 2
	}
	return 1
}

func pathOf(webURL string) string { return strings.SplitN(webURL, "/", 4)[3] }

// lineage lists a commit's parents, starting with the one that it continues.
func lineage[T any](parents []T, basePosition int) []T {
	if basePosition == 2 && len(parents) == 2 {
		return []T{parents[1], parents[0]}
	}
	return parents
}
