package catalog

import (
	"context"
	"os"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/reviews"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/verdicts"
)

// HasRepo reports whether a repository is among the sources.
func HasRepo(known []ingest.Source) bool {
	return slices.ContainsFunc(known, func(source ingest.Source) bool { return source.Kind == history.Kind.Name })
}

// HereIfUnknown returns the working directory's repository, unless there is none or the database, which may be nil, has it.
func HereIfUnknown(ctx context.Context, db *store.DB) (here Target, isUnknown bool, err error) {
	root, isInRepo := WorkTree()
	if shared, err := history.Kind.Locate(root); err == nil {
		root = shared
	}
	isIngested := false
	if isInRepo && db != nil {
		isIngested, err = history.IsIngested(ctx, db, root)
	}
	return Target{Kind: history.Kind.Name, Path: root, IsNamed: true}, isInRepo && !isIngested, err
}

// IsHome reports whether a directory is the user's home. Cron starts there, and its dotfiles are nobody's project.
func IsHome(dir string) bool {
	home, err := os.UserHomeDir()
	return err == nil && ingest.IsSameFile(dir, home)
}

// Resolve turns a name such as HEAD~2 into a hash, by the working directory's repository. Any other id stays as it is.
func Resolve(id string) string {
	if root, isInRepo := WorkTree(); isInRepo && strings.HasPrefix(id, "HEAD") {
		if hash := gitlog.Lookup(root, id); !hash.IsZero() {
			return hash.String()
		}
	}
	return id
}

// ReviewSources returns the sources that hold reviews, to be read in memory along with a repository.
func ReviewSources(known []ingest.Source) (targets []Target) {
	for _, source := range known {
		if source.Kind == reviews.Kind.Name || source.Kind == verdicts.Kind.Name {
			targets = append(targets, Target{Kind: source.Kind, Path: source.Path, Options: source.Options})
		}
	}
	return targets
}
