package gitlog

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog/gitconfig"
	"github.com/calib/calib/internal/secret"
)

// DefaultRemote is origin or, in a clone that has none, the first remote.
func (r *Repo) DefaultRemote() string {
	if remotes := r.config.Across("remote", "url"); len(remotes) > 0 && r.config.All("remote.origin.url") == nil {
		return remotes[0].Key
	}
	return "origin"
}

// RemoteURLs lists where the repository is fetched from, the default remote first.
// They are as url.*.insteadOf rewrites them, and hold no password or token.
func (r *Repo) RemoteURLs() []string {
	first := r.DefaultRemote()
	urls := r.urlsOf(first)
	for _, remote := range r.config.Across("remote", "url") {
		if remote.Key != first {
			urls = append(urls, r.rewrite(remote.Value))
		}
	}
	for i, url := range urls {
		urls[i] = withoutCredentials(url)
	}
	return urls
}

// credentials are a user and a password, which may hold any sign, and whatever follows the path.
var credentials = regexp.MustCompile(`(?i)^((?:\w+::)?(?:git\+)?(?:https?|ftps?)://)(?:[^/]*@|[^/:]*:[^@=]*@)|^([\w+]+://)[^/@]*:[^/]*@|[?#;].*`)

func withoutCredentials(url string) string {
	if filepath.IsAbs(url) {
		return url
	}
	return secret.MaskText(credentials.ReplaceAllString(url, "$1$2"))
}

func (r *Repo) urlsOf(remote string) (urls []string) {
	for _, url := range r.config.All("remote." + remote + ".url") {
		urls = append(urls, r.rewrite(url))
	}
	return urls
}

func (r *Repo) rewrite(url string) string {
	var longest gitconfig.Entry
	for _, rule := range r.config.Across("url", "insteadof") {
		if strings.HasPrefix(url, rule.Value) && len(rule.Value) > len(longest.Value) {
			longest = rule
		}
	}
	return longest.Key + url[len(longest.Value):]
}

// RemoteNames lists what the remotes call the repository: the last part of each URL.
func (r *Repo) RemoteNames() []string {
	names := []string{}
	for _, url := range r.RemoteURLs() {
		url = strings.TrimRight(strings.TrimSuffix(strings.TrimRight(url, "/"), ".git"), "/")
		names = append(names, url[strings.LastIndexAny(url, "/:")+1:])
	}
	return names
}

// upstream is the branch of a remote that a local branch follows.
type upstream struct {
	remote, branch string
	// ref is where a fetch puts it.
	ref string
}

func (r *Repo) upstreamOf(branch string) upstream {
	u := upstream{remote: r.DefaultRemote(), branch: branch}
	remote := r.config.Get("branch." + branch + ".remote")
	if name, isBranch := strings.CutPrefix(r.config.Get("branch."+branch+".merge"), "refs/heads/"); isBranch && r.urlsOf(remote) != nil {
		u.remote, u.branch = remote, name
	}
	u.ref = "refs/remotes/" + u.remote + "/" + u.branch
	for _, refspec := range slices.Backward(r.config.All("remote." + u.remote + ".fetch")) {
		if ref, ok := destination(refspec, "refs/heads/"+u.branch); ok {
			u.ref = ref
		}
	}
	return u
}

// destination applies a refspec, such as +refs/heads/*:refs/remotes/origin/*, to a remote's ref.
func destination(refspec, ref string) (string, bool) {
	from, to, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
	before, after, isPattern := strings.Cut(from, "*")
	starred, hasStart := strings.CutPrefix(ref, before)
	starred, hasEnd := strings.CutSuffix(starred, after)
	return strings.Replace(to, "*", starred, 1), strings.HasPrefix(to, "refs/") && hasStart && hasEnd && (isPattern || starred == "")
}
