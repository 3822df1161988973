package passes

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/jsonl"
)

const (
	storeFile   = "store.db"
	streamFile  = "stella-events.jsonl"
	journalFile = "journal.jsonl"
)

func read(ctx context.Context, run *ingest.Run) error {
	files := Files(run.Source.Path)
	if len(files) == 0 {
		return fmt.Errorf("%s holds no Stella store, journal or event file; name a workspace in which Stella has run", run.Source.Path)
	}
	for _, path := range files {
		first, err := ingest.Head(path, len(sqliteHeader))
		switch {
		case err != nil:
		case first == sqliteHeader || filepath.Ext(path) == ".db":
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

// Files lists the stores and event files that a path stands for.
func Files(path string) []string {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return []string{path}
	}
	stream := existing(filepath.Join(path, streamFile))
	// A project's other JSONL files are not Stella's.
	if own := workspaceFiles(path); len(own) > 0 || gitlog.IsRoot(path) {
		return append(own, stream...)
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

func workspaceFiles(dir string) []string {
	stores := existing(filepath.Join(dir, ".stella", "private", storeFile), filepath.Join(dir, ".stella", storeFile))
	return append(stores[:min(1, len(stores))], journalsOf(dir)...)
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
