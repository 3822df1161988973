package gitlog

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/tidwall/gjson"
)

// defaultBranch is the one that something names as the default, or else main, master or HEAD.
func (r *Repo) defaultBranch() (Tip, error) {
	jobsDefault := r.jobsDefault()
	for _, name := range r.statedDefaults(jobsDefault) {
		if tip, err := r.branch(name); err != nil || !tip.Hash.IsZero() {
			return tip, err
		}
	}
	if jobsDefault != "" {
		return Tip{}, fmt.Errorf("%s lacks the default branch, %s; run `git fetch %s %[2]s:refs/remotes/%[3]s/%[2]s` there, or give --ref", r.Root, jobsDefault, r.DefaultRemote())
	}
	for _, name := range []string{"main", "master"} {
		if tip, err := r.branch(name); err != nil || !tip.Hash.IsZero() {
			return r.doubted(tip, "by its name"), err
		}
	}
	hash, err := r.resolve("HEAD")
	if err == nil && hash.IsZero() {
		return Tip{Ref: "HEAD"}, r.checkEmpty()
	}
	return r.doubted(Tip{Ref: "HEAD", Hash: hash, branch: branchIn(r.commonDir)}, "since there is no main or master"), err
}

// statedDefaults are what the remote, a CI job and a bare repository say. A job's checkout has no origin/HEAD.
func (r *Repo) statedDefaults(jobsDefault string) []string {
	remote := "refs/remotes/" + r.DefaultRemote() + "/"
	text, _ := looseRef(filepath.Join(r.commonDir, remote, "HEAD"))
	names := []string{strings.TrimPrefix(linkOf(text), remote), jobsDefault}
	if r.Root == r.commonDir {
		names = append(names, branchIn(r.commonDir))
	}
	return slices.DeleteFunc(names, func(name string) bool { return plumbing.NewBranchReferenceName(name).Validate() != nil })
}

// jobsDefault is the default branch as GitHub Actions or GitLab CI names it, if this is the job's own checkout.
func (r *Repo) jobsDefault() string {
	switch {
	case r.isAt(os.Getenv("CI_PROJECT_DIR")):
		return os.Getenv("CI_DEFAULT_BRANCH")
	case !r.isAt(os.Getenv("GITHUB_WORKSPACE")):
		return ""
	case os.Getenv("GITHUB_EVENT_NAME") == "schedule": // it runs on the default branch
		return os.Getenv("GITHUB_REF_NAME")
	}
	event, _ := os.ReadFile(os.Getenv("GITHUB_EVENT_PATH"))
	return gjson.GetBytes(event, "repository.default_branch").Str
}

// OtherTarget returns the branch that a CI job's pull request is for, if this is the job's checkout and that is not the mainline.
func (r *Repo) OtherTarget(mainline Tip) string {
	var target string
	if r.isAt(os.Getenv("CI_PROJECT_DIR")) {
		target = os.Getenv("CI_MERGE_REQUEST_TARGET_BRANCH_NAME")
	} else if r.isAt(os.Getenv("GITHUB_WORKSPACE")) {
		target = os.Getenv("GITHUB_BASE_REF")
	}
	if target == mainline.branch || r.DefaultRemote()+"/"+target == mainline.Ref {
		return ""
	}
	return target
}

func (r *Repo) isAt(dir string) bool {
	resolved, err := filepath.EvalSymlinks(dir)
	return dir != "" && err == nil && resolved == r.Root
}

// usualDefaults are what teams call their default branch.
var usualDefaults = []string{"develop", "dev", "development", "devel", "trunk", "next", "canary", "staging", "main", "master"}

// doubted says why a tip was chosen, if it is on no branch or the remote has another that could be the default.
func (r *Repo) doubted(tip Tip, why string) Tip {
	rivals := usualDefaults
	if local, _ := r.target("refs/heads/" + tip.branch); local.IsZero() { // nobody has worked on it here
		rivals = append([]string{branchIn(r.commonDir)}, rivals...)
	}
	remote := r.DefaultRemote()
	for _, rival := range rivals {
		if hash, _ := r.target("refs/remotes/" + remote + "/" + rival); rival != tip.branch && !hash.IsZero() {
			tip.Doubt = fmt.Sprintf("%s/HEAD is not set, so calib reads %s, %s. If the default branch is %s, run `git remote set-head %[1]s --auto` there, or give --ref",
				remote, cmp.Or(tip.branch, tip.Ref), why, rival)
			return tip
		}
	}
	if tip.branch == "" && remote != "" {
		tip.Doubt = fmt.Sprintf("calib reads the commit that is checked out, %s. If that is work under review, fetch the default branch and give it with --ref", why)
	}
	return tip
}

// checkEmpty refuses a repository that has a history, though none was found.
func (r *Repo) checkEmpty() error {
	refs, err := r.Refs("refs/heads/", "refs/remotes/", "refs/tags/")
	if err != nil {
		return err
	} else if len(refs) > 0 {
		return fmt.Errorf("%s has no main or master, and its HEAD names no commit; give the mainline with --ref, as in --ref %s",
			r.Root, plumbing.ReferenceName(slices.Min(slices.Collect(maps.Keys(refs)))).Short())
	}
	if log, _ := readLines(filepath.Join(r.commonDir, "logs", "HEAD")); len(log)+len(r.reader.packs) > 0 || branchIn(r.commonDir) == ".invalid" {
		return fmt.Errorf("%s has a history, but calib finds none of its refs; run `git fsck` there, or ingest a clone of it", r.Root)
	}
	return nil
}
