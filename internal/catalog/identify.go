package catalog

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/passes"
	"github.com/calib/calib/internal/takes"
	"github.com/calib/calib/internal/verdicts"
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
	case len(names) > 0:
	case request.Options["forecasts"].NamesColumns():
		names = []string{"forecasts"}
	default:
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

func kindsOfDir(dir string) (names []string) {
	isRepo := gitlog.IsRoot(dir)
	if isRepo {
		names = append(names, history.Kind.Name)
	}
	if defaultDir, _ := DefaultLedger(); verdicts.IsDir(dir) || dir == defaultDir {
		names = append(names, verdicts.Kind.Name)
	}
	if passes.IsWorkspace(dir) || isRepo && len(passes.Files(dir)) > 0 || len(names) == 0 && holdsEventFiles(dir) {
		names = append(names, passes.Kind.Name)
	}
	if takes.HasFence(dir) || len(names) == 0 && takes.HasPages(dir) {
		names = append(names, takes.PagesKind.Name)
	}
	return names
}

func holdsEventFiles(dir string) bool {
	return slices.ContainsFunc(passes.Files(dir), func(path string) bool {
		names, _ := kindOfFile(path)
		return slices.Contains(names, passes.Kind.Name)
	})
}

// telltales are keys by which a line of JSON gives its kind away, most particular first.
var telltales = []struct {
	kind string
	keys *regexp.Regexp
}{
	{"takes", regexp.MustCompile(`(?i)"(?:page_slug|claim_text)"\s*:`)},
	{"ledger", regexp.MustCompile(`(?i)"run_id"\s*:.*"skill"\s*:|"skill"\s*:.*"run_id"\s*:`)},
	{"forecasts", regexp.MustCompile(`(?i)"probability"\s*:`)},
	{"passes", regexp.MustCompile(`^\{\s*(?:"ts"\s*:\s*\d+\s*,\s*)?"type"\s*:\s*"`)},
	{"passes", regexp.MustCompile(`"type"\s*:\s*"(?:verdict|judge_verdict|pr|commit|event)"|^SQLite format 3\x00`)},
	{"forecasts", regexp.MustCompile(`(?i)^(?:[^{]*[,;\t|])?[\s"]*(?:probability|outcome)[\s"]*(?:[,;\t|\r]|$)`)},
}

const linesSampled = 200

func kindOfFile(path string) ([]string, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; check its permissions", err)
	}
	defer file.Close()
	if extension := strings.ToLower(filepath.Ext(path)); extension == ".csv" || extension == ".tsv" {
		return []string{"forecasts"}, nil
	} else if extension == ".md" {
		return nil, fmt.Errorf("%s is one page; name the directory that holds the pages", path)
	}
	lines := jsonl.NewReader(file)
	for range linesSampled {
		line, err := lines.Next()
		if err != nil {
			break
		}
		text := line.Text[:min(len(line.Text), 16<<10)]
		if bytes.Contains(text, []byte(`"ledger_entry_hash"`)) {
			return nil, fmt.Errorf("%s is part of a ledger; name its directory instead", path)
		}
		for _, telltale := range telltales {
			if telltale.keys.Match(text) {
				return []string{telltale.kind}, nil
			}
		}
	}
	if filepath.Base(path) == verdicts.RunsFile {
		return []string{verdicts.Kind.Name}, nil
	}
	return nil, nil
}
