package gitlog

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog/gitconfig"
)

func (r *Repo) readConfig() error {
	// The format of a repository is stated in its own file alone.
	path := filepath.Join(r.commonDir, "config")
	own, err := gitconfig.ReadFile(path)
	if err != nil {
		return err
	}
	if err := checkFormat(own); err != nil {
		return err
	}
	place := gitconfig.Repository{GitDir: r.gitDir, Branch: branchIn(r.gitDir), Files: []string{path}}
	if own.Bool("extensions.worktreeconfig", false) {
		place.Files = append(place.Files, filepath.Join(r.gitDir, "config.worktree"))
	}
	if r.config, err = gitconfig.Load(place); err != nil {
		return err
	}
	if slices.ContainsFunc(r.filters(), func(filter string) bool { return strings.Contains(filter, "tree:") }) {
		return errors.New("it is a treeless clone, which does not hold the paths that commits touch; " +
			"clone it again with --filter=blob:none or with no filter")
	}
	return nil
}

func checkFormat(own gitconfig.Config) error {
	switch version := own.Get("core.repositoryformatversion"); {
	case strings.EqualFold(own.Get("extensions.objectformat"), "sha256"):
		return errors.New("it uses SHA-256 object names, which calib cannot read; " +
			"ingest a SHA-1 copy, made with `git fast-export --all` and `git fast-import`")
	case strings.HasPrefix(strings.ToLower(own.Get("extensions.refstorage")), "reftable"):
		return errors.New("it keeps its refs in reftable format, which calib cannot read; run `git refs migrate --ref-format=files` there")
	case !slices.Contains([]string{"", "files"}, strings.ToLower(own.Get("extensions.refstorage"))):
		return fmt.Errorf("its extensions.refStorage is %.80q, and calib reads only refs that are files in the git directory; ingest a clone of it",
			own.Get("extensions.refstorage"))
	case !slices.Contains([]string{"", "0", "1"}, version):
		return fmt.Errorf("it has format version %s, and calib reads versions 0 and 1; upgrade calib", version)
	}
	return nil
}

// filters say what a partial clone left out.
func (r *Repo) filters() []string {
	filters := r.config.All("core.partialclonefilter") // where git kept it before 2.24
	for _, remote := range r.config.Across("remote", "partialclonefilter") {
		filters = append(filters, remote.Value)
	}
	return filters
}

// IsPartial reports whether the clone was made without some objects.
func (r *Repo) IsPartial() bool { return len(r.filters()) > 0 }
