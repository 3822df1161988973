package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func needSQLiteShell(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("sqlite3"); err != nil {
		t.Skip("the sqlite3 shell is not installed")
	}
}

// clockColumns move between one run and the next.
var clockColumns = map[string]string{"settings": "now_us", "grace_period": "scored_before_us"}

func TestEveryStoredViewAgreesWithTheSQLiteShell(t *testing.T) {
	needSQLiteShell(t)
	t.Parallel()
	box := newProject(rand.New(rand.NewPCG(1, 1)), 40, 4, true).checkOut(t)
	box.env = append(box.env, "CALIB_NOW=") // the shell has only the real clock
	box.cronTick()
	shell := func(args ...string) string {
		return box.feed("", "sqlite3", append([]string{"-readonly", "calib.db"}, args...)...)
	}

	views := strings.Fields(shell("SELECT name FROM sqlite_schema WHERE type = 'view'"))
	for _, view := range []string{"verdicts", "falsifications", "commits", "fixes", "forecasts", "exclusions", "scorecard", "score_history"} {
		if !slices.Contains(views, view) {
			t.Errorf("the view %s is not stored", view)
		}
	}
	for _, view := range views {
		var cells []string
		for _, column := range strings.Fields(shell(fmt.Sprintf("SELECT name FROM pragma_table_info('%s')", view))) {
			// The two programs print blobs differently, and sum in different ways.
			cell := `CASE typeof("%[1]s") WHEN 'blob' THEN hex("%[1]s") WHEN 'real' THEN printf('%%.9f', "%[1]s") ELSE "%[1]s" END AS "%[1]s"`
			if column == "as_of" || column == clockColumns[view] {
				cell = `typeof("%[1]s") AS "%[1]s"`
			}
			cells = append(cells, fmt.Sprintf(cell, column))
		}
		query := "SELECT " + strings.Join(cells, ", ") + " FROM " + view
		expectSame(t, view, sortedRows(t, box.calib("sql", query, "--format", "json")), sortedRows(t, shell("-json", query)))
	}
}

func sortedRows(t *testing.T, array string) (rows []string) {
	for _, row := range decode[[]map[string]any](t, cmp.Or(array, "[]")) {
		rows = append(rows, fmt.Sprint(row))
	}
	slices.Sort(rows)
	return rows
}
