package catalog

import (
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/verdicts"
)

// Target is a source to read.
type Target struct {
	Kind, Path string
	Options    ingest.Options
	// IsNamed is true if the user asked for it, so that failing to read it fails the command.
	IsNamed bool
}

// withTarget adds a target. If it is there already, that one gains the options that it lacks, and its being named.
func withTarget(targets []Target, target Target) []Target {
	i := slices.IndexFunc(targets, func(t Target) bool { return t.Kind == target.Kind && t.Path == target.Path })
	if i < 0 {
		return append(targets, target)
	}
	options := ingest.Options{}
	maps.Copy(options, target.Options)
	maps.Copy(options, targets[i].Options)
	targets[i].IsNamed, targets[i].Options = targets[i].IsNamed || target.IsNamed, options
	return targets
}

// Request is what the user asked `ingest` for.
type Request struct {
	Paths []string
	// As is the kind to take every path for, if the user gave one.
	As string
	// Options are the given options, by the kind that they are for.
	Options map[string]ingest.Options
}

// ErrUnusedOptions is returned when options were given for a kind that is not being read.
var ErrUnusedOptions = errors.New("an option was given for a kind of source that is not among the paths; name the path that it is for")

// Plan works out what to read, and checks every named path before anything is changed.
func Plan(request Request, known []ingest.Source) ([]Target, error) {
	var targets []Target
	for _, path := range request.Paths {
		found, err := identify(path, request, known)
		if err != nil {
			return nil, err
		}
		targets = append(targets, found...)
	}
	if len(request.Paths) == 0 {
		var err error
		if targets, err = usualTargets(known); err != nil {
			return nil, err
		}
	}
	return targets, applyOptions(targets, request.Options)
}

// applyOptions gives options to the named targets, and to the working directory's repository.
// Those that a kind calls sweeping go to all of its targets.
func applyOptions(targets []Target, byKind map[string]ingest.Options) error {
	here, _ := workingRepo()
	for _, kind := range Kinds() {
		options := byKind[kind.Name]
		sweeping := maps.Clone(options)
		maps.DeleteFunc(sweeping, func(key string, _ json.RawMessage) bool { return !slices.Contains(kind.Sweeping, key) })
		isUsed := len(sweeping) == len(options)
		for i, target := range targets {
			if target.Kind != kind.Name {
				continue
			}
			targets[i].Options = sweeping
			if target.IsNamed || target.Path == here {
				targets[i].Options, isUsed = options, true
			}
		}
		if !isUsed {
			return ErrUnusedOptions
		}
	}
	return nil
}

// usualTargets are the remembered sources, the default ledger and the working directory's repository.
func usualTargets(known []ingest.Source) ([]Target, error) {
	var targets []Target
	add := func(kind, path string) { targets = withTarget(targets, Target{Kind: kind, Path: path}) }
	for _, source := range known {
		add(source.Kind, source.Path)
	}
	if ledger, ok := DefaultLedger(); ok {
		add(verdicts.Kind.Name, ledger)
	}
	repo, err := workingRepo()
	if repo != "" {
		add(history.Kind.Name, repo)
	}
	isRemembered := slices.ContainsFunc(known, func(source ingest.Source) bool { return source.Path == repo })
	if isRemembered {
		err = nil // reading it will warn, as for any remembered source
	}
	return targets, err
}

// HasOnlyHistories reports whether no target holds anything but git history.
func HasOnlyHistories(targets []Target) bool {
	return !slices.ContainsFunc(targets, func(t Target) bool { return t.Kind != history.Kind.Name })
}

// DefaultLedger returns the default ledger's directory, if it exists.
func DefaultLedger() (string, bool) {
	dir, err := verdicts.DefaultDir()
	if err == nil {
		dir, err = verdicts.Kind.Locate(dir)
	}
	return dir, err == nil
}

// workingRepo returns the repository around the working directory, if there is one.
func workingRepo() (string, error) {
	root, ok := WorkTree()
	if !ok || IsHome(root) {
		return "", nil
	}
	located, err := history.Kind.Locate(root)
	if err != nil {
		return root, err
	}
	return located, nil
}

// WorkTree returns the real path of the work tree around the working directory or, outside git, of that directory.
func WorkTree() (string, bool) {
	dir, err := ingest.LocatePath(".")
	if err != nil {
		return "", false
	}
	if root, ok := gitlog.FindRoot(dir); ok {
		return root, true
	}
	return dir, false
}

// Remembered returns the sources at a path, which need not exist any more.
func Remembered(path string, known []ingest.Source) []ingest.Source {
	absolute, _ := filepath.Abs(path)
	resolved, _ := ingest.LocatePath(path)
	return slices.DeleteFunc(slices.Clone(known), func(source ingest.Source) bool {
		return source.Path != absolute && source.Path != resolved
	})
}
