package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

func needSQLiteShell(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("sqlite3"); err != nil {
		t.Skip("the sqlite3 shell is not installed")
	}
}

// openDatabase opens the sandbox's database in this process, for a test that has many queries to run.
func (s *sandbox) openDatabase(path string) *store.DB {
	s.t.Helper()
	db, err := store.Open(s.t.Context(), s.path(path), store.Options{Derivation: catalog.Derivation()})
	check(s.t, err)
	s.t.Cleanup(func() { check(s.t, db.Close()) })
	check(s.t, db.Set(s.t.Context(), nil))
	return db
}

func columnsOf(t *testing.T, db *store.DB, view string) []string {
	t.Helper()
	columns, err := store.Select[string](t.Context(), db, "SELECT name FROM pragma_table_info(?)", view)
	check(t, err)
	return columns
}

func TestShippedSQLOnADatabaseWithEverything(t *testing.T) {
	t.Parallel()
	const database = "demo/calib.db"
	box := newSandbox(t)
	box.env = append(box.env, "CALIB_DB="+box.path(database))
	script, err := filepath.Abs(filepath.Join(testdata, "every_view.sh"))
	check(t, err)
	box.feed("", "sh", script)
	db := box.openDatabase(database)

	t.Run("every view agrees with the sqlite3 shell", func(t *testing.T) {
		needSQLiteShell(t)
		for _, view := range queries.OfKind(queries.View) {
			query := comparableRows(view.Name, columnsOf(t, db, view.Name))
			rows, err := store.Select[string](t.Context(), db, query)
			check(t, err)
			// Only flags fill these two, and the shell has no flags.
			if len(rows) == 0 && view.Name != "import_pairs" && view.Name != "evidence_rulings" {
				t.Errorf("%s has no rows to compare; give it some in %s", view.Name, script)
			}
			expectSame(t, view.Name, strings.Join(rows, ""), box.feed("", "sqlite3", "-readonly", "-newline", "", database, query))
		}
	})
	t.Run("every stored conclusion has the columns and rows of its definition", func(t *testing.T) {
		for _, table := range queries.OfKind(queries.Table) {
			defined, err := db.Collect(t.Context(), table.SQL)
			check(t, err)
			columns := columnsOf(t, db, table.Name)
			expectSame(t, table.Name, defined.Columns, columns)
			stored, err := store.One[int](t.Context(), db, "SELECT count(*) FROM "+table.Name)
			if check(t, err); stored == 0 || stored != len(defined.Rows) {
				t.Errorf("%s has %d rows, and its definition %d", table.Name, stored, len(defined.Rows))
			}
		}
	})
	t.Run("every public view can be named eight times in a statement", func(t *testing.T) {
		for _, view := range queries.OfKind(queries.View) {
			if view.IsPublic {
				_, err := store.One[int](t.Context(), db, "SELECT 0"+strings.Repeat(" + (SELECT count(*) FROM "+view.Name+")", 8))
				if err != nil {
					t.Errorf("%s: %v", view.Name, err)
				}
			}
		}
	})
	t.Run("a join of public views costs little more than reading them", func(t *testing.T) {
		needSQLiteShell(t)
		keys := map[string]string{
			"reviews": "hash", "changes": "hash", "repairs": "hash", "culprits": "fix", "fixes": "hash", "commits": "hash", "commit_files": "hash",
			"verdicts": "hash", "verdict_files": "hash", "falsifications": "hash", "forecasts": "id", "exclusions": "id", "takes": "id",
		}
		alone := map[string]int{}
		for view, key := range keys {
			alone[view] = box.stepsOf(database, fmt.Sprintf("SELECT count(DISTINCT %s) FROM %s", key, view))
		}
		for a := range keys {
			for b := range keys {
				query := fmt.Sprintf("SELECT count(*) FROM %s AS a JOIN %s AS b ON a.%s = b.%s", a, b, keys[a], keys[b])
				if steps := box.stepsOf(database, query); steps > 4*(alone[a]+alone[b]) {
					t.Errorf("%s takes %d steps, and the views alone %d and %d", query, steps, alone[a], alone[b])
				}
			}
		}
	})

	t.Run("every query runs or says what it needs", func(t *testing.T) {
		for _, query := range queries.All() {
			if query.Kind == queries.View {
				continue // they ran above
			}
			text, err := catalog.RunnableSQL(query.Name, nil)
			if err == nil {
				_, err = db.Collect(t.Context(), text)
			} else if strings.Contains(err.Error(), "`calib queries "+query.Name+"`") {
				continue
			}
			if err != nil {
				t.Errorf("%s: %v", query.Name, err)
			}
		}
	})
}

// stepsOf counts the instructions that SQLite runs for a query, which unlike its time is the same on every run.
func (s *sandbox) stepsOf(database, query string) (steps int) {
	s.t.Helper()
	_, count, _ := strings.Cut(s.feed("", "sqlite3", "-readonly", database, ".stats vmstep", query), "VM-steps:")
	_, err := fmt.Sscan(count, &steps)
	check(s.t, err)
	return steps
}

// clockColumns move between one run and the next.
var clockColumns = []string{"as_of", "now_us", "scored_before_us"}

// comparableRows is a query that gives a view's rows as sorted lines. Sums are rounded, since the two programs add in different ways.
func comparableRows(view string, columns []string) string {
	var cells []string
	for _, column := range columns {
		cell := `iif(typeof("%[1]s") = 'real', printf('%%.9f', "%[1]s"), quote("%[1]s"))`
		if slices.Contains(clockColumns, column) {
			cell = `typeof("%[1]s")`
		}
		cells = append(cells, fmt.Sprintf(cell, column))
	}
	return "SELECT " + strings.Join(cells, " || ',' || ") + " || char(10) AS line FROM " + view + " ORDER BY 1"
}

// A view that reads the settings unknown to the lineage would ignore every flag.
func TestTheLineageKnowsWhichViewsReadTheSettings(t *testing.T) {
	t.Parallel()
	db, err := store.OpenMemory(t.Context())
	check(t, err)
	defer db.Close()
	check(t, db.Exec(t.Context(), "DROP VIEW settings"))
	for _, view := range queries.OfKind(queries.View) {
		if _, err := db.Collect(t.Context(), "SELECT * FROM "+view.Name); view.Name != "settings" && (err != nil) != queries.ReadsSettings(view.Name) {
			t.Errorf("without the settings, %s gives %v", view.Name, err)
		}
	}
}
