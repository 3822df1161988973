package main

import (
	"database/sql"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// figuresOf flattens a JSON object of numbers and nulls, naming a nested one like "by_grader.unknown.passes".
func figuresOf(t *testing.T, object string) map[string]*float64 {
	figures := map[string]*float64{}
	for key, value := range decode[map[string]json.RawMessage](t, object) {
		if value[0] != '{' {
			figures[key] = decode[*float64](t, string(value))
			continue
		}
		for inner, figure := range figuresOf(t, string(value)) {
			figures[key+"."+inner] = figure
		}
	}
	return figures
}

// openStore runs SQL in a Stella store, which stays open until it is closed or the test ends.
func openStore(t *testing.T, path, script string) *sql.DB {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	db, err := sql.Open("sqlite", path)
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	db.SetMaxOpenConns(1)
	_, err = db.ExecContext(t.Context(), script)
	check(t, err)
	return db
}

func TestPassCases(t *testing.T) {
	eachCase(t, "passes", func(box *sandbox, dir string) {
		t := box.t
		want := figuresOf(t, string(decode[struct{ Report json.RawMessage }](t, readFile(t, dir, "expected.json")).Report))
		expectReport := func(when string, paths ...string) {
			t.Helper()
			got := figuresOf(t, box.calib(append([]string{"passes", "--format", "json"}, paths...)...))
			for key := range got {
				if _, isStellas := want[key]; !isStellas {
					delete(got, key)
				}
			}
			expectSame(t, when, want, got)
		}
		paths := []string{box.path("store.db")}
		if script, err := os.ReadFile(filepath.Join(dir, "store.sql")); err == nil {
			check(t, openStore(t, paths[0], string(script)).Close())
		} else {
			paths[0] = box.copyDir(filepath.Join(dir, "events"))
		}
		if history, err := os.ReadFile(filepath.Join(dir, "history.fi")); err == nil {
			paths = append(paths, box.repository("work", string(history)))
		}
		expectReport("in memory", paths...)
		box.calib(append([]string{"ingest"}, paths...)...)
		expectReport("ingested")
		box.calib("rebuild")
		expectReport("rebuilt")
	})
}
