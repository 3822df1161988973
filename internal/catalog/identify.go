package catalog

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/calib/calib/internal/gitlog"
	"github.com/calib/calib/internal/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/verdicts"
)

// identify tells what a path is. A directory can be several things at once.
func identify(path string, request Request, known []ingest.Source) ([]Target, error) {
	resolved, info, err := ingest.RealPath(path)
	if err != nil {
		return nil, err
	}
	// A second source for the same verdicts would not see their ledger's other files.
	if dir := filepath.Dir(resolved); filepath.Base(resolved) == verdicts.RunsFile && len(Remembered(dir, known)) > 0 {
		return []Target{{Kind: verdicts.Kind.Name, Path: dir, IsNamed: true}}, nil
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
		if names, err = kindOfFile(resolved); err != nil {
			return nil, err
		}
	}
	var targets []Target
	for _, kind := range kinds {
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

func unrecognised(path, resolved string, isDir bool) error {
	if root, ok := gitlog.FindRoot(resolved); ok && isDir {
		return fmt.Errorf("%s holds nothing that calib knows, and is not the root of its repository; name %s, or say what it is with --as", path, root)
	}
	return fmt.Errorf("cannot tell what %s is from its content; check the path, or say what it is with --as", path)
}

func kindsOfDir(dir string) (names []string) {
	if gitlog.IsRoot(dir) {
		names = append(names, history.Kind.Name)
	}
	if defaultDir, _ := DefaultLedger(); verdicts.IsDir(dir) || dir == defaultDir {
		names = append(names, verdicts.Kind.Name)
	}
	return names
}

// telltales are keys by which a JSON line gives its kind away, most particular first.
var telltales = []struct{ key, kind string }{
	{"run_id", "ledger"},
}

const linesSampled = 200

func kindOfFile(path string) ([]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; check its permissions", err)
	}
	defer file.Close()
	lines := jsonl.NewReader(file)
	for range linesSampled {
		line, err := lines.Next()
		if err != nil {
			break
		}
		text := bytes.ToLower(line.Text[:min(len(line.Text), 64<<10)])
		hasKey := func(key string) bool { return bytes.Contains(text, []byte(`"`+key+`"`)) }
		if hasKey("ledger_entry_hash") {
			return nil, fmt.Errorf("%s is part of a ledger; name its directory instead", path)
		}
		for _, telltale := range telltales {
			if hasKey(telltale.key) {
				return []string{telltale.kind}, nil
			}
		}
	}
	if filepath.Base(path) == verdicts.RunsFile {
		return []string{verdicts.Kind.Name}, nil
	}
	return nil, nil
}
