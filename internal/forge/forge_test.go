package forge

import (
	"testing"

	"github.com/calib/calib/internal/render"
)

func TestLinksFollowEachForge(t *testing.T) {
	for _, c := range []struct{ repo, pull, commit string }{
		{"https://github.com/acme/gitlab", "https://github.com/acme/gitlab/pull/4", "https://github.com/acme/gitlab/commit/abc"},
		{"https://gitlab.acme.test/a/b/github", "https://gitlab.acme.test/a/b/github/-/merge_requests/4", "https://gitlab.acme.test/a/b/github/-/commit/abc"},
		{"https://codeberg.org/acme/shop", "https://codeberg.org/acme/shop/pulls/4", "https://codeberg.org/acme/shop/commit/abc"},
		{"https://bitbucket.org/acme/shop", "https://bitbucket.org/acme/shop/pull-requests/4", "https://bitbucket.org/acme/shop/commits/abc"},
		{"http://git.acme.test:7990/scm/p/shop", "http://git.acme.test:7990/projects/p/repos/shop/pull-requests/4", "http://git.acme.test:7990/projects/p/repos/shop/commits/abc"},
		{"https://bitbucket.acme.test/p/shop", "https://bitbucket.acme.test/projects/p/repos/shop/pull-requests/4", "https://bitbucket.acme.test/projects/p/repos/shop/commits/abc"},
		{"https://dev.azure.com/acme/p/_git/shop", "https://dev.azure.com/acme/p/_git/shop/pullrequest/4", "https://dev.azure.com/acme/p/_git/shop/commit/abc"},
		{"https://dev.azure.com/v3/acme/p/shop", "https://dev.azure.com/acme/p/_git/shop/pullrequest/4", "https://dev.azure.com/acme/p/_git/shop/commit/abc"},
		{"https://git.acme.test/shop", "https://git.acme.test/shop/commit/abc", "https://git.acme.test/shop/commit/abc"},
		{"javascript:alert(1)//github.com/a/b", "", ""},
	} {
		if got := Link(&c.repo, "abc", new(4)); got != (render.Link{Label: "#4", URL: c.pull}) {
			t.Errorf("%s: the pull request is %v, want %s", c.repo, got, c.pull)
		}
		if got := Link(&c.repo, "abc", nil); got != (render.Link{Label: "abc", URL: c.commit}) {
			t.Errorf("%s: the commit is %v, want %s", c.repo, got, c.commit)
		}
	}
}
