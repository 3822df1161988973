package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
)

// identify tells what a path is. A directory can be several things at once.
func identify(path string, request Request, known []ingest.Source) ([]Target, error) {
	resolved, info, err := ingest.RealPath(path)
	if err != nil {
		return nil, err
	}
	if err := requireText(path, info); err != nil {
		return nil, err
	}
	if whole, ok := partOfKnown(resolved, known); ok {
		return []Target{whole}, nil
	}
	var names []string
	for _, source := range Remembered(resolved, known) {
		names = append(names, source.Kind)
	}
	switch {
	case request.As != "":
		names = []string{request.As}
	case info.IsDir():
		names = append(names, kindsOfDir(resolved)...)
	case len(names) == 0:
		name, err := kindOfFile(resolved, request.Options)
		if err != nil {
			return nil, err
		}
		names = []string{name}
	}
	var targets []Target
	for _, kind := range Kinds() {
		if slices.Contains(names, kind.Name) {
			located, err := kind.Locate(path)
			if err != nil {
				return nil, err
			}
			targets = append(targets, Target{Kind: kind.Name, Path: located, IsNamed: true})
		}
	}
	if len(targets) == 0 {
		return nil, unrecognised(path, resolved, info.IsDir())
	}
	return targets, nil
}

// partOfKnown returns the remembered source that a file belongs to, since a second one would not see its other files.
func partOfKnown(path string, known []ingest.Source) (Target, bool) {
	for _, kind := range Kinds() {
		if kind.Clues.Part == nil {
			continue
		}
		if dir, ok := kind.Clues.Part(path); ok && len(Remembered(dir, known)) > 0 {
			return Target{Kind: kind.Name, Path: dir, IsNamed: true}, true
		}
	}
	return Target{}, false
}

// requireText refuses, by its name, a file that would read as nothing but noise.
func requireText(path string, info os.FileInfo) error {
	if info.IsDir() {
		return nil
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".xlsx", ".xls", ".ods", ".numbers":
		return fmt.Errorf("%s is a spreadsheet; save it as CSV UTF-8", path)
	case ".gz", ".zst", ".xz", ".bz2", ".zip":
		return fmt.Errorf("%s is compressed; decompress it", path)
	}
	return nil
}

func unrecognised(path, resolved string, isDir bool) error {
	if root, ok := gitlog.FindRoot(resolved); ok && isDir {
		return fmt.Errorf("%s holds nothing that calib knows, and is not the root of its repository; name %s, or say what it is with --as", path, root)
	}
	return fmt.Errorf("cannot tell what %s is from its content; check the path, or say what it is with --as", path)
}

// guess is the kind that fits best so far.
type guess struct {
	name, refusal string
	fit           ingest.Fit
}

func (g *guess) consider(other guess) {
	if other.fit > g.fit {
		*g = other
	}
}

func kindsOfDir(dir string) (names []string) {
	var best guess
	for _, kind := range Kinds() {
		if kind.Clues.Dir == nil {
			continue
		}
		fit := kind.Clues.Dir(dir)
		if best.consider(guess{name: kind.Name, fit: fit}); fit == ingest.Certain {
			names = append(names, kind.Name)
		}
	}
	return append(names, best.name)
}

// kindOfFile returns "" if nothing fits.
func kindOfFile(path string, given map[string]ingest.Options) (string, error) {
	if _, err := ingest.Head(path, 1); err != nil {
		return "", err
	}
	var byName, byLine guess
	kinds := Kinds()
	for _, kind := range kinds {
		if slices.ContainsFunc(kind.Clues.Options, func(key string) bool { return given[kind.Name][key] != nil }) {
			return kind.Name, nil
		}
	}
	for _, kind := range kinds {
		if kind.Clues.Name == nil {
			continue
		}
		fit, err := kind.Clues.Name(path)
		if err != nil || fit == ingest.Certain {
			return kind.Name, err
		}
		byName.consider(guess{name: kind.Name, fit: fit})
	}
	for line := range ingest.FirstLines(path) {
		for _, kind := range kinds {
			for _, telltale := range kind.Clues.Lines {
				if telltale.Pattern.Match(line) {
					byLine.consider(guess{kind.Name, telltale.Refusal, telltale.Fit})
				}
			}
		}
		if byLine.refusal != "" {
			return "", fmt.Errorf("%s %s", path, byLine.refusal)
		} else if byLine.name != "" {
			return byLine.name, nil
		}
	}
	return byName.name, nil
}
