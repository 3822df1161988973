package ingest

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"github.com/calib/calib/internal/store"
)

// Source is a path that calib remembers.
type Source struct {
	ID      int64
	Kind    string
	Path    string
	Options Options
	Failure *string
}

// Sources lists what is remembered, oldest first.
func Sources(ctx context.Context, db *store.DB) ([]Source, error) {
	return store.Select[Source](ctx, db, "SELECT * FROM source_rows WHERE id > 0 ORDER BY id")
}

// FindSource returns a remembered source, or one with no ID.
func FindSource(ctx context.Context, db *store.DB, kind, path string) (Source, error) {
	return store.One[Source](ctx, db, "SELECT * FROM source_rows WHERE kind = ? AND path = ?", kind, path)
}

func remember(ctx context.Context, db *store.DB, kind, path string, options Options) (Source, error) {
	given, err := json.Marshal(maps.Collect(maps.All(options))) // never null, which would clear them
	if err != nil {
		return Source{}, err
	}
	id, err := db.FindOrAdd(ctx, "SELECT id FROM source_rows WHERE kind = ? AND path = ?",
		"INSERT INTO source_rows (kind, path) VALUES (?, ?)", kind, path)
	if err != nil {
		return Source{}, err
	}
	return store.One[Source](ctx, db,
		"UPDATE source_rows SET options = json_patch(options, ?) WHERE id = ? RETURNING *", string(given), id)
}

// NoteFailure keeps the reason why a source could not be read, until a read succeeds.
func NoteFailure(ctx context.Context, db *store.DB, source Source, failure error) error {
	return db.Tx(ctx, func() error {
		return db.Exec(ctx, "UPDATE source_rows SET failure = ? WHERE id = ?", failure.Error(), source.ID)
	})
}

// RealPath makes a path absolute and resolves its links, so that one place has one name.
func RealPath(path string) (string, os.FileInfo, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", nil, explainAccess(path, err)
	}
	if !info.IsDir() && !info.Mode().IsRegular() {
		return "", nil, fmt.Errorf("%s is a pipe or a device, which cannot be read again; save it to a file", path)
	}
	absolute, err := filepath.Abs(path)
	if err == nil {
		absolute, err = filepath.EvalSymlinks(absolute)
	}
	return absolute, info, err
}

// LocatePath is Kind.Locate for a kind that may be a file or a directory.
func LocatePath(path string) (string, error) {
	resolved, _, err := RealPath(path)
	return resolved, err
}

// LocateFile is Kind.Locate for a kind that is one file.
func LocateFile(path string) (string, error) {
	resolved, info, err := RealPath(path)
	if err == nil && info.IsDir() {
		err = fmt.Errorf("%s is a directory; name a file in it", path)
	}
	return resolved, err
}

// FileSize is Kind.Pending for a kind that is one file.
func FileSize(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// Exists reports whether there is anything at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsSameFile reports whether two paths lead to one existing file.
func IsSameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
