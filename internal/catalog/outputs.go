package catalog

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/atomicfile"
	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes"
	"github.com/calib/calib/internal/verdicts"
)

// ErrOverwrite is returned for an output that would replace a source or a database.
var ErrOverwrite = errors.New("would overwrite")

// Outputs writes results to files, and never over what is the user's.
type Outputs struct {
	// Database need not exist, or be one that this run opens.
	Database string
	// Inputs are what this run reads, beside the remembered sources.
	Inputs []string
}

// Write replaces a file atomically, if Check allows it.
func (o Outputs) Write(ctx context.Context, path string, produce func(io.Writer) error) error {
	if err := o.Check(ctx, path); err != nil {
		return err
	}
	return atomicfile.Write(path, produce)
}

// Check fails if a result at any of the paths would replace a database, or a file that calib reads.
func (o Outputs) Check(ctx context.Context, paths ...string) error {
	inputs, err := o.inputs(ctx)
	if err != nil {
		return err
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			continue // a device or a pipe is written to, not replaced
		}
		if victim := o.victim(placeOf(path), inputs); victim != "" {
			return fmt.Errorf("%s %w %s; write it somewhere else", path, ErrOverwrite, victim)
		}
	}
	return nil
}

// input is a file or a directory that calib reads.
type input struct{ Kind, Path string }

// FilesRead lists the files that a database's events came from.
func FilesRead(ctx context.Context, db *store.DB) ([]string, error) {
	return store.Select[string](ctx, db, "SELECT DISTINCT path FROM files WHERE path <> ''")
}

func (o Outputs) inputs(ctx context.Context) (inputs []input, err error) {
	var files []string
	err = store.Peek(ctx, o.Database, func(db *store.DB) (err error) {
		if inputs, err = store.Select[input](ctx, db, "SELECT kind, path FROM source_rows WHERE path <> ''"); err == nil {
			files, err = FilesRead(ctx, db)
		}
		return err
	})
	for _, path := range files {
		inputs = append(inputs, input{Path: path})
	}
	for _, path := range o.Inputs {
		inputs = append(inputs, input{Path: placeOf(path)})
	}
	return inputs, err
}

// victim names what is at a place, if it must stay.
func (o Outputs) victim(place string, inputs []input) string {
	exists := ingest.Exists(place)
	isAt := func(path string) bool { return path == place || exists && ingest.IsSameFile(path, place) }
	database := placeOf(o.Database)
	switch head, _ := ingest.Head(place, len(store.FileHeader)); {
	case slices.ContainsFunc([]string{database, database + "-wal", database + "-shm", database + "-journal"}, isAt):
		return "the database"
	case head == store.FileHeader:
		return "a database"
	case exists && gitlog.IsInGitDir(place):
		return "one of git's own files"
	case isOfLedger(place), slices.ContainsFunc(inputs, func(in input) bool { return isAt(in.Path) || in.hasPage(place) }):
		return "a file that calib reads"
	}
	return ""
}

// isOfLedger knows a ledger's files by their names, since they are the record even before calib has read them.
func isOfLedger(place string) bool {
	dir, name := filepath.Dir(place), filepath.Base(place)
	if filepath.Base(dir) == "overflow" {
		return verdicts.IsDir(filepath.Dir(dir)) && ingest.Exists(place)
	}
	isRotated := strings.HasPrefix(name, "runs") && strings.Contains(name, ".jsonl") && ingest.Exists(place)
	return verdicts.IsDir(dir) && (isRotated || slices.Contains([]string{verdicts.RunsFile, verdicts.LogFile, verdicts.ManualFile}, name))
}

// hasPage takes any Markdown file among pages for one, whether or not it has been read yet.
func (in input) hasPage(place string) bool {
	return in.Kind == takes.PagesKind.Name && strings.HasPrefix(place, in.Path+string(filepath.Separator)) &&
		strings.EqualFold(filepath.Ext(place), ".md") && ingest.Exists(place)
}

// placeOf makes a path absolute and follows its links, as far as it exists.
func placeOf(path string) string {
	place, err := filepath.EvalSymlinks(path)
	if dir := filepath.Dir(path); err != nil && dir != path {
		return filepath.Join(placeOf(dir), filepath.Base(path))
	}
	if !filepath.IsAbs(place) {
		here, _ := ingest.LocatePath(".")
		return filepath.Join(here, place)
	}
	return place
}
