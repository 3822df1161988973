package catalog

import (
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/reviews"
	"github.com/calib/calib/internal/verdicts"
)

// HasRepo reports whether a repository is among the sources.
func HasRepo(known []ingest.Source) bool {
	return slices.ContainsFunc(known, func(source ingest.Source) bool { return source.Kind == history.Kind.Name })
}

// HereIfUnknown returns the working directory's repository, unless there is none or it is among the sources.
func HereIfUnknown(known []ingest.Source) (Target, bool) {
	root, isInRepo := WorkTree()
	if !isInRepo {
		return Target{}, false
	}
	if shared, err := history.Kind.Locate(root); err == nil {
		root = shared
	}
	isKnown := slices.ContainsFunc(known, func(source ingest.Source) bool { return source.Kind == history.Kind.Name && source.Path == root })
	return Target{Kind: history.Kind.Name, Path: root, IsNamed: true}, !isKnown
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

// Beside returns the sources that hold reviews, to be read beside a repository that is only glanced at.
func Beside(known []ingest.Source) (targets []Target) {
	for _, source := range known {
		if source.Kind == reviews.Kind.Name || source.Kind == verdicts.Kind.Name {
			targets = append(targets, Target{Kind: source.Kind, Path: source.Path, Options: source.Options})
		}
	}
	return targets
}
