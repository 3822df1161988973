package passes

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/internal/store"
)

const (
	storeFile   = "store.db"
	streamFile  = "stella-events.jsonl"
	journalFile = "journal.jsonl"
)

func read(ctx context.Context, run *ingest.Run) error {
	files := Files(run.Source.Path)
	if isPlainFolder(run.Source.Path) {
		files = slices.AppendSeq(files, nestedFiles(run.Source.Path, func() bool { return ctx.Err() == nil }))
	}
	if ctx.Err() != nil {
		return ctx.Err()
	} else if len(files) == 0 {
		return fmt.Errorf("%s holds no Stella store, journal or event file; name a workspace in which Stella has run", run.Source.Path)
	}
	if err := run.FindRenamed(ctx, Format, files); err != nil {
		return err
	}
	isRead := map[string]bool{}
	for _, path := range files {
		if isRead[path] {
			continue
		}
		isRead[path] = true
		first, err := ingest.Head(path, len(store.FileHeader))
		switch {
		case err != nil:
		case first == store.FileHeader || filepath.Ext(path) == ".db":
			err = readStore(ctx, run, path)
		default:
			_, err = run.Follow(ctx, Format, ingest.Lines{Path: path, Context: sessionOf(path), Marker: sessionMark, Keep: matters})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func sessionOf(path string) string {
	switch name := filepath.Base(path); name {
	case journalFile:
		return filepath.Base(filepath.Dir(path))
	case streamFile:
		return path
	default:
		return strings.TrimSuffix(name, ".jsonl")
	}
}

// Files lists the stores and event files that a path stands for, without searching its depths.
func Files(path string) []string {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return []string{path}
	}
	if !isPlainFolder(path) {
		return append(workspaceFiles(path), existing(filepath.Join(path, streamFile))...)
	}
	var files []string
	for _, pattern := range []string{storeFile, "private/" + storeFile, "*.jsonl", "*/" + streamFile, "*/" + journalFile, "sessions/*/" + journalFile} {
		names, _ := fs.Glob(os.DirFS(path), pattern)
		for _, name := range names {
			files = append(files, existing(filepath.Join(path, name))...)
		}
	}
	return files
}

// isPlainFolder is false for a project, whose other JSONL files are its own data and not Stella's logs.
func isPlainFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() && !IsWorkspace(path) && !gitlog.IsRoot(path)
}

// nestedFiles searches a folder to any depth, for as long as goOn allows. Other agents' logs may lie
// beside Stella's, so a file must have Stella's own name or start with its events.
func nestedFiles(folder string, goOn func() bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		// A folder that cannot be read is passed over, as it may be anybody's.
		_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, _ error) error {
			var found []string
			var next error
			switch name := filepath.Base(path); {
			case entry == nil || !goOn():
				return fs.SkipAll
			case name == ".stella" && len(storesOf(filepath.Dir(path))) > 0:
				found, next = workspaceFiles(filepath.Dir(path)), fs.SkipDir
			case entry.IsDir() && (name == ".git" || name == "node_modules"):
				next = fs.SkipDir
			case filepath.Ext(name) == ".jsonl" && len(existing(path)) > 0:
				if name == streamFile || name == journalFile && filepath.Base(filepath.Dir(filepath.Dir(path))) == "sessions" || stellaEvents.Matches(path) {
					found = []string{path}
				}
			}
			for _, file := range found {
				if !yield(file) {
					return fs.SkipAll
				}
			}
			return next
		})
	}
}

// stellaEvents are types of event that tell Stella's logs from those of other agents.
var stellaEvents = ingest.Clues{Lines: []ingest.Telltale{{Pattern: regexp.MustCompile(
	`"type"\s*:\s*"(?:verdict|judge_verdict|pr|stage|step_usage|step_manifest|budget_tick|block_registered|context_recall|prompt_started)"`)}}}

// IsWorkspace reports whether Stella has run in a directory.
func IsWorkspace(dir string) bool { return len(workspaceFiles(dir)) > 0 }

// FindWorkspace returns the workspace that holds a path.
func FindWorkspace(path string) (string, bool) {
	for ; !IsWorkspace(path); path = filepath.Dir(path) {
		if path == filepath.Dir(path) || gitlog.IsRoot(path) {
			return "", false
		}
	}
	return path, true
}

func workspaceFiles(dir string) []string { return append(storesOf(dir), journalsOf(dir)...) }

// storesOf returns a workspace's store, at its newer place if there are two.
func storesOf(dir string) []string {
	stores := existing(filepath.Join(dir, ".stella", "private", storeFile), filepath.Join(dir, ".stella", storeFile))
	return stores[:min(1, len(stores))]
}

// journalsOf finds a workspace's sessions in the data folder that all workspaces share.
func journalsOf(workspace string) (journals []string) {
	home, _ := os.UserHomeDir()
	sessions := filepath.Join(cmp.Or(os.Getenv("STELLA_DATA_DIR"), os.Getenv("STELLA_HOME"), filepath.Join(home, ".stella")), "sessions")
	sessions, _ = filepath.Abs(sessions)
	names, _ := fs.Glob(os.DirFS(sessions), "*.json")
	for _, name := range names {
		text, _ := jsonl.ReadFile(filepath.Join(sessions, name))
		record, _ := jsonl.ParseObject(text) // one that cannot be read names no owner
		if owner := jsonl.Members(record)["workspace"].Str; owner != "" && ingest.IsSameFile(owner, workspace) {
			journals = append(journals, existing(filepath.Join(sessions, strings.TrimSuffix(name, ".json"), journalFile))...)
		}
	}
	return journals
}

func existing(paths ...string) []string {
	return slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.Mode().IsRegular()
	})
}
