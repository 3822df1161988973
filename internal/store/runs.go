package store

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/calib/calib/queries"
)

// Versions is a JSON object of name to version, for the shipped files of the given kinds.
func Versions(kinds ...queries.Kind) string {
	versions := map[string]int{}
	for _, query := range queries.All() {
		if slices.Contains(kinds, query.Kind) {
			versions[query.Name] = query.Version
		}
	}
	text, _ := json.Marshal(versions) // a map of integers always encodes
	return string(text)
}

// RecordRun notes that a command ran, and with which versions of the queries.
func (db *DB) RecordRun(ctx context.Context, command string) (runID int64, err error) {
	setID, err := db.FindOrAdd(ctx, "SELECT id FROM query_sets WHERE versions = ?",
		"INSERT INTO query_sets (versions) VALUES (?)", Versions(queries.View, queries.Step, queries.Select))
	if err != nil {
		return 0, err
	}
	return One[int64](ctx, db,
		"INSERT INTO run_rows (command, as_of_us, query_set_id) SELECT ?, now_us, ? FROM settings RETURNING id", command, setID)
}
