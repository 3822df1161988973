package store

import (
	"context"
	"maps"

	"github.com/calib/calib/internal/jsonl"
	"github.com/calib/calib/queries"
)

// RecordRun notes that a command ran, with the versions of the queries, the settings, and the command's own choices.
func (db *DB) RecordRun(ctx context.Context, command string, choices Settings) (runID int64, err error) {
	setID, err := db.FindOrAdd(ctx, "SELECT id FROM query_sets WHERE versions = ?",
		"INSERT INTO query_sets (versions) VALUES (?)", shippedVersions().String())
	if err != nil {
		return 0, err
	}
	current, err := db.Collect(ctx, queries.SQL("settings"))
	if err != nil {
		return 0, err
	}
	settings := Settings{}
	for i, name := range current.Columns {
		if value := current.Rows[0][i]; value != nil && name != "now_us" {
			settings[name] = value
		}
	}
	maps.Copy(settings, choices)
	return One[int64](ctx, db, `
		INSERT INTO run_rows (command, as_of_us, query_set_id, settings) SELECT ?, now_us, ?, ? FROM settings RETURNING id`,
		command, setID, jsonl.Marshal(settings))
}
