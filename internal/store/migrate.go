package store

import (
	"context"
	"fmt"
	"io/fs"
	"regexp"
	"slices"

	"github.com/pressly/goose/v3"

	"github.com/calib/calib/migrations"
)

const applicationID = 0x63616c62 // "calb"

func (db *DB) migrate(ctx context.Context) error {
	files, err := fs.Glob(migrations.Files, "*.sql")
	if err != nil {
		return err
	}
	latest, err := goose.NumericComponent(files[len(files)-1])
	if err != nil {
		return err
	}
	version, err := db.schemaVersion(ctx)
	if err != nil {
		return err
	}
	if version > latest {
		return fmt.Errorf("%s was written by a newer calib (schema %d; this one reads up to %d); upgrade calib",
			db.Path, version, latest)
	}
	if _, err := db.pool.ExecContext(ctx, "PRAGMA journal_mode = wal"); err != nil || version == latest {
		return err
	}
	if version > 0 {
		if err := db.makeRoomFor(ctx, files[:version], files[version:]); err != nil {
			return err
		}
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db.pool, migrations.Files)
	if err != nil {
		return err
	}
	// Another first run can apply a migration between goose's look and its write, once per migration.
	for range latest + 2 {
		if _, err = provider.Up(ctx); err == nil || isBusy(err) || isOfDisk(err) {
			break
		}
	}
	return err
}

var creation = regexp.MustCompile(`(?m)^CREATE (?:UNIQUE |VIRTUAL )?(?:TABLE|INDEX|TRIGGER) (\w+)`)

func namesCreated(files []string) (names []string) {
	for _, file := range files {
		text, _ := migrations.Files.ReadFile(file) // it is embedded
		for _, match := range creation.FindAllSubmatch(text, -1) {
			names = append(names, string(match[1]))
		}
	}
	return names
}

// makeRoomFor frees the names that the pending migrations are the first to use.
func (db *DB) makeRoomFor(ctx context.Context, applied, pending []string) error {
	if err := db.connect(ctx); err != nil {
		return err
	}
	defer db.disconnect()
	return db.Tx(ctx, func() error {
		// What another process has just migrated is calib's own.
		version, err := One[int](ctx, db, "SELECT max(version_id) FROM goose_db_version")
		if err != nil || version != len(applied) {
			return err
		}
		own := namesCreated(applied)
		return db.makeRoom(ctx, slices.DeleteFunc(namesCreated(pending), func(name string) bool { return slices.Contains(own, name) })...)
	})
}

// schemaVersion claims an empty database for calib and refuses another program's.
func (db *DB) schemaVersion(ctx context.Context) (int64, error) {
	var owner, objects, version int64
	var isVersioned bool
	err := db.pool.QueryRowContext(ctx, `
		SELECT (SELECT application_id FROM pragma_application_id), count(*), total(name = 'goose_db_version') > 0
		FROM sqlite_schema`).Scan(&owner, &objects, &isVersioned)
	switch {
	case err != nil:
	case owner == 0 && objects == 0:
		_, err = db.pool.ExecContext(ctx, fmt.Sprintf("PRAGMA application_id = %d", applicationID))
	case owner != applicationID:
		err = fmt.Errorf("%s is another program's database, not calib's; give --db another path", db.Path)
	case isVersioned:
		err = db.pool.QueryRowContext(ctx, "SELECT coalesce(max(version_id), 0) FROM goose_db_version").Scan(&version)
	}
	return version, err
}
