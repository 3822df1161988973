package catalog

import (
	"cmp"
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
	"github.com/calib/calib/internal/git/history"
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
	// Open, if set, is what this run has open: that database, or one in memory.
	Open *store.DB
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
		if victim := o.victim(path, "", inputs); victim != "" {
			return fmt.Errorf("%s %w %s; write it somewhere else", path, ErrOverwrite, victim)
		}
	}
	return nil
}

// Guard is the ingest.Guard of ledgers and rulebooks.
func (o Outputs) Guard(ctx context.Context, path, role string) error {
	inputs, err := o.inputs(ctx)
	inputs = slices.DeleteFunc(inputs, func(in input) bool {
		return in.IsDropped || in.Format != "" && in.Format == verdicts.FormatOf(role) || in.Kind == verdicts.Kind.Name && role == verdicts.RunsFile
	})
	if victim := o.victim(path, role, inputs); err == nil && victim != "" {
		return fmt.Errorf("%s cannot serve as %s, since it is %s; name another file", path, role, victim)
	}
	return err
}

// input is a file or a directory that calib reads.
type input struct {
	// Kind is set for a source, and Format for one of its files.
	Path, Kind, Format string
	// IsDropped is true of a file that is no longer read.
	IsDropped bool
}

// isOnDisk leaves out a file that is read from a commit, whose copy in the work tree is the user's to replace.
const isOnDisk = "path NOT IN ('', '" + history.CommittedCorrections + "')"

// FilesRead lists the files that a database's events came from.
func FilesRead(ctx context.Context, db *store.DB) ([]string, error) {
	return store.Select[string](ctx, db, "SELECT DISTINCT path FROM files WHERE "+isOnDisk)
}

func (o Outputs) inputs(ctx context.Context) (inputs []input, err error) {
	read := func(db *store.DB) error {
		found, err := store.Select[input](ctx, db, `
			SELECT path, kind, '' AS format, 0 AS is_dropped FROM source_rows WHERE path <> ''
			UNION ALL
			SELECT path, '', format, fingerprint = '' FROM files WHERE `+isOnDisk)
		inputs = append(inputs, found...)
		return err
	}
	if o.Open != nil {
		err = read(o.Open)
	}
	if o.Open == nil || o.Open.Path == "" {
		err = cmp.Or(err, store.Peek(ctx, o.Database, read))
	}
	for _, path := range o.Inputs {
		inputs = append(inputs, input{Path: placeOf(path)})
	}
	return inputs, err
}

// victim names what is at a path, if it must stay.
func (o Outputs) victim(path, role string, inputs []input) string {
	target, err := os.Stat(path)
	exists, place := err == nil, placeOf(path)
	if exists && !target.Mode().IsRegular() {
		return "" // a device or a pipe is written to, not replaced
	}
	isAt := func(path string) bool {
		if path == place || !exists {
			return path == place
		}
		other, err := os.Stat(path)
		return err == nil && os.SameFile(target, other)
	}
	database := placeOf(o.Database)
	switch head, _ := ingest.Head(place, len(store.FileHeader)); {
	case slices.ContainsFunc([]string{database, database + "-wal", database + "-shm", database + "-journal"}, isAt):
		return "the database"
	case head == store.FileHeader:
		return "a database"
	case exists && gitlog.IsInGitDir(place):
		return "one of git's own files"
	case filepath.Base(place) != role && isOfLedger(place), slices.ContainsFunc(inputs, func(in input) bool { return isAt(in.Path) || in.hasPage(place) }):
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
	return (isRotated || verdicts.FormatOf(name) != "") && verdicts.IsDir(dir)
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
