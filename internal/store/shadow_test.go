package store

import (
	"errors"
	"path/filepath"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// withOwnViews has the clock set to 7, and views of a user's that show it through one another.
func withOwnViews(t *testing.T) *DB {
	t.Helper()
	db, err := Open(t.Context(), filepath.Join(t.TempDir(), "calib.db"), Options{Create: true})
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	must(t, db.Exec(t.Context(), `
		create view Clock AS SELECT now_us FROM settings;
		CREATE VIEW wall AS SELECT * FROM clock;
		CREATE VIEW tower AS SELECT now_us FROM settings;
		CREATE VIEW "Ada's ""é"" clock" AS SELECT * FROM tower`))
	db.runsUserQuery = true
	must(t, db.Set(t.Context(), Settings{"now_us": 7}))
	return db
}

func expectClock(t *testing.T, db *DB, query string, want int) {
	t.Helper()
	if got, err := One[int](t.Context(), db, query); got != want || err != nil {
		t.Errorf("%s gave %d, %v; want %d", query, got, err, want)
	}
}

func TestAViewFollowsTheSettingsHoweverItIsNamed(t *testing.T) {
	for _, query := range []string{
		"SELECT * FROM WALL",
		"SELECT * FROM 'wall'",
		"SELECT*FROM[wall]",
		"SELECT now_us - length('--') + 2 FROM wall",
		`SELECT now_us AS "/*" FROM/* it's */wall -- the end`,
		"-- it's\nSELECT now_us / 1 FROM `wall`",
		`SELECT * FROM "Ada's ""é"" clock"`,
	} {
		expectClock(t, withOwnViews(t), query, 7)
	}
}

func TestOnlyTheViewsThatAreNamedAreCopied(t *testing.T) {
	db := withOwnViews(t)
	expectClock(t, db, "SELECT * FROM clock -- and not wall", 7)
	expectClock(t, db, "SELECT count(*) FROM temp.sqlite_schema WHERE name LIKE 'wal_' OR name LIKE 'scorecar_'", 0)
}

func TestAViewFollowsTheSettingsAfterItsCopyIsRolledBack(t *testing.T) {
	errUndo := errors.New("undo")
	for _, outcome := range []error{nil, errUndo} {
		db := withOwnViews(t)
		transact := db.Rehearse
		if outcome != nil {
			transact = db.Tx
		}
		err := transact(t.Context(), func() error {
			expectClock(t, db, "SELECT * FROM wall", 7)
			return outcome
		})
		if !errors.Is(err, outcome) {
			t.Fatal(err)
		}
		expectClock(t, db, "SELECT * FROM wall", 7)
	}
}
