package store

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/calib/calib/queries"
)

// Versions are the versions of queries and of Go code, by name.
type Versions map[string]int

func (v Versions) String() string {
	text, _ := json.Marshal(v) // a map of integers always encodes
	return string(text)
}

func shippedVersions() Versions {
	versions := Versions{}
	for _, query := range queries.All() {
		versions[query.Name] = query.Version
	}
	return versions
}

func (db *DB) newer(name string, stored, own int) error {
	return fmt.Errorf("%s was derived by a newer calib (it has version %d of %s, and this calib has %d); upgrade calib, or give --db another path",
		db.Path, stored, name, own)
}

// refuseNewer fails if any stored table was derived by a later version of something than this program has.
func (db *DB) refuseNewer(ctx context.Context, derivation Versions) error {
	stored, err := db.derivedWith(ctx)
	own := shippedVersions()
	maps.Copy(own, derivation)
	for _, name := range slices.Sorted(maps.Keys(stored)) {
		if stored[name] > own[name] && !queries.IsRetired(name) {
			return db.newer(name, stored[name], own[name])
		}
	}
	return err
}

func (db *DB) derivedWith(ctx context.Context) (versions Versions, err error) {
	err = db.Snapshot(ctx, func() error {
		text, err := One[[]byte](ctx, db, "SELECT value FROM meta WHERE key = 'derived_with'")
		_ = json.Unmarshal(text, &versions) // without them, the tables are derived again
		return err
	})
	return versions, err
}

// IsDerivedWith reports whether the stored tables were filled by these versions, and by this program's of all that they read.
func (db *DB) IsDerivedWith(ctx context.Context, derivation Versions) (bool, error) {
	stored, err := db.derivedWith(ctx)
	own := shippedVersions()
	maps.DeleteFunc(own, func(name string, _ int) bool { return stored[name] == 0 })
	maps.Copy(own, derivation)
	return maps.Equal(stored, own), err
}

// NoteDerivation records which versions have filled the stored tables, with those of all that they read.
func (db *DB) NoteDerivation(ctx context.Context, derivation Versions) error {
	versions := maps.Clone(derivation)
	files := slices.DeleteFunc(slices.Clone(queries.All()), func(file queries.Query) bool { return derivation[file.Name] == 0 })
	for _, file := range queries.WithLineage(files...) {
		versions[file.Name] = file.Version
	}
	return db.Exec(ctx, "REPLACE INTO meta VALUES ('derived_with', ?)", versions.String())
}
