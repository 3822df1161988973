package gitlog

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// LastFetched is when the default mainline was last fetched or cloned from its remote, or zero if
// that is unknown. A fetch that failed, or that was of another remote or branch, does not count.
// git forgets a fetch that brought nothing once the next one starts, so the answer can move back.
func (r *Repo) LastFetched() time.Time {
	tip, err := r.Mainline("")
	if err != nil || tip.Hash.IsZero() {
		return time.Time{}
	}
	from := r.upstreamOf(tip.branch)
	if len(r.urlsOf(from.remote)) == 0 {
		return time.Time{}
	}
	fetches := r.logged(from.ref, "fetch", "pull")
	linked, _ := os.ReadDir(filepath.Join(r.commonDir, "worktrees"))
	fetches = append(fetches, r.fetchHeadTime(r.commonDir, from, tip.Hash))
	for _, entry := range linked {
		fetches = append(fetches, r.fetchHeadTime(filepath.Join(r.commonDir, "worktrees", entry.Name()), from, tip.Hash))
	}
	if last := slices.MaxFunc(fetches, time.Time.Compare); !last.IsZero() {
		return last
	}
	return r.cloned()
}

// fetchHeadTime dates the last fetch of a work tree, if it got the branch. git empties FETCH_HEAD
// when a fetch starts, and lists there what arrived.
func (r *Repo) fetchHeadTime(gitDir string, from upstream, tip Hash) time.Time {
	path := filepath.Join(gitDir, "FETCH_HEAD")
	lines, _ := readLines(path)
	for _, line := range lines {
		start, url, isBranch := strings.Cut(line, "\tbranch '"+from.branch+"' of ")
		if !isBranch || !slices.ContainsFunc(r.urlsOf(from.remote), func(own string) bool { return bareURL(own) == bareURL(url) }) {
			continue
		}
		hex, _, _ := strings.Cut(start, "\t")
		if fetched := ParseHash(hex); fetched != tip {
			if isInMainline, _ := r.isAncestor(fetched, tip); !isInMainline {
				continue
			}
		}
		return modified(path)
	}
	return time.Time{}
}

// urlExtras are the parts of a URL that FETCH_HEAD may leave out.
var urlExtras = regexp.MustCompile(`^(\w+://)?([^/]*@)?|(\.git)?/*$`)

func bareURL(url string) string { return urlExtras.ReplaceAllString(url, "") }

func (r *Repo) cloned() time.Time {
	if times := r.logged("HEAD", "clone:"); len(times) > 0 {
		return times[0]
	}
	if r.Root != r.commonDir {
		return time.Time{}
	}
	// A bare clone keeps no logs. It wrote this file once, when it was made.
	return modified(filepath.Join(r.commonDir, "description"))
}

// logged returns the times at which one of some commands moved a ref.
func (r *Repo) logged(ref string, commands ...string) (times []time.Time) {
	lines, _ := readLines(filepath.Join(r.commonDir, "logs", ref))
	for _, line := range lines {
		who, why, _ := strings.Cut(line, "\t")
		if slices.ContainsFunc(commands, func(command string) bool { return strings.HasPrefix(why, command) }) {
			_, _, when := parseSignature(who)
			times = append(times, when)
		}
	}
	return times
}

func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
