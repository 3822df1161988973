// Package forge links to pull requests and commits on the sites that host repositories.
package forge

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/calib/calib/internal/render"
)

// forge says where one kind of host shows a repository's pull requests and commits.
type forge struct {
	// remote matches a repository's URL, and home makes its page from that.
	remote             *regexp.Regexp
	home, pull, commit string
}

// forges are tried in order; to add one, add a row.
var forges = []forge{
	// Azure DevOps, by SSH and by HTTP.
	{regexp.MustCompile(`^https://(?:dev\.azure|vs-ssh\.visualstudio)\.com/v3/([^/]+/[^/]+)/([^/]+)$`), "https://dev.azure.com/$1/_git/$2", "/pullrequest/", "/commit/"},
	{regexp.MustCompile(`^https?://.+/_git/[^/]+$`), "$0", "/pullrequest/", "/commit/"},
	{hostNamed("github"), "$0", "/pull/", "/commit/"},
	{hostNamed("gitlab"), "$0", "/-/merge_requests/", "/-/commit/"},
	{hostNamed("gitea|forgejo|codeberg"), "$0", "/pulls/", "/commit/"},
	// Bitbucket Cloud, then Bitbucket Server by HTTP and by SSH.
	{regexp.MustCompile(`^https?://bitbucket\.org/.+`), "$0", "/pull-requests/", "/commits/"},
	{regexp.MustCompile(`^(https?://[^/]+(?:/bitbucket|/stash)?)/scm/([^/]+)/([^/]+)$`), "$1/projects/$2/repos/$3", "/pull-requests/", "/commits/"},
	{regexp.MustCompile(`^(https://[^/]*bitbucket[^/]*)/([^/]+)/([^/]+)$`), "$1/projects/$2/repos/$3", "/pull-requests/", "/commits/"},
	// Most other hosts show a commit here, but they differ on pull requests.
	{regexp.MustCompile(`^https?://.+`), "$0", "", "/commit/"},
}

func hostNamed(words string) *regexp.Regexp {
	return regexp.MustCompile(`^https?://[^/]*(?i:` + words + `)[^/]*/.+`)
}

// Link leads to a commit's pull request where it can, and otherwise to the commit. It has no URL if the repository is on no forge.
func Link(repoURL *string, hash string, pullRequest *int) render.Link {
	l := render.Link{Label: fmt.Sprintf("%.10s", hash)}
	if pullRequest != nil {
		l.Label = fmt.Sprintf("#%d", *pullRequest)
	}
	for _, f := range forges {
		if repoURL == nil || !f.remote.MatchString(*repoURL) {
			continue
		}
		page := f.commit + hash
		if pullRequest != nil && f.pull != "" {
			page = f.pull + strconv.Itoa(*pullRequest)
		}
		l.URL = f.remote.ReplaceAllString(*repoURL, f.home) + page
		break
	}
	return l
}
