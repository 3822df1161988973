package catalog

import (
	"context"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Status is what a person is told of the database, beside its sources.
type Status struct {
	// Failures say why sources could not be read the last time.
	Failures []string
	// Warnings are those that the last ingest gave, as of a team's file.
	Warnings []string
	// Clones say where else each repository was found.
	Clones []string
	// Holdings count each kind of record that there is, such as "verdicts 12".
	Holdings []string
	LastRuns render.Grid
	// Problems are the first lines that were set aside or drew a warning.
	Problems        []string
	HasMoreProblems bool
}

// ReadStatus sums up a database.
func ReadStatus(ctx context.Context, db *store.DB) (s Status, err error) {
	if s.Failures, err = store.Select[string](ctx, db, "SELECT failure FROM source_rows WHERE failure IS NOT NULL"); err != nil {
		return s, err
	}
	if s.Warnings, err = store.Select[string](ctx, db, "SELECT warning FROM given_warnings LIMIT ?", mostWarningsOfAKind); err != nil {
		return s, err
	}
	err = store.Each(ctx, db, func(clone struct{ Source, Path string }) error {
		if ingest.Exists(clone.Path) {
			s.Clones = append(s.Clones, clone.Source+" is also cloned at "+clone.Path)
		}
		return nil
	}, "SELECT own.path AS source, repo_clones.path FROM repo_clones JOIN source_rows AS own ON own.id = repo_id AND own.path <> repo_clones.path")
	if err != nil {
		return s, err
	}
	inventory, err := db.Collect(ctx, queries.SQL("inventory"))
	if err != nil {
		return s, err
	}
	for i, name := range inventory.Columns {
		if n := inventory.Rows[0][i]; n != int64(0) {
			s.Holdings = append(s.Holdings, fmt.Sprintf("%s %d", strings.ReplaceAll(name, "_", " "), n))
		}
	}
	s.LastRuns, err = db.Collect(ctx, "SELECT command, as_of FROM runs WHERE id IN (SELECT max(id) FROM run_rows GROUP BY command) ORDER BY id")
	if err != nil {
		return s, err
	}
	const shown = 20
	s.Problems, err = store.Select[string](ctx, db, `
		SELECT path || ':' || line || ': ' || reason || iif(is_set_aside, ' (set aside)', '')
		FROM problems ORDER BY event_id LIMIT ?`, shown+1)
	if s.HasMoreProblems = len(s.Problems) > shown; s.HasMoreProblems {
		s.Problems = s.Problems[:shown]
	}
	return s, err
}

// ListSources gives a row for each remembered source.
func ListSources(ctx context.Context, db *store.DB) (render.Grid, error) {
	return db.Collect(ctx, "SELECT kind, path, records, set_aside, warnings, read_at, failure, options FROM sources ORDER BY id")
}

// ListProblems gives a row for each line that was set aside or drew a warning.
func ListProblems(ctx context.Context, db *store.DB) (render.Table, error) {
	table, err := db.Table(ctx, "SELECT path, line, is_set_aside, reason FROM problems ORDER BY event_id")
	table.Booleans = []string{"is_set_aside"}
	return table, err
}

// Faults lists what is wrong with a database; nothing if it is sound.
func Faults(ctx context.Context, db *store.DB) ([]string, error) {
	return store.Select[string](ctx, db, queries.SQL("database_faults"))
}

// CountEvents says how many events are stored.
func CountEvents(ctx context.Context, db *store.DB) (int, error) {
	return store.One[int](ctx, db, "SELECT coalesce(sum(last_event_id - first_event_id + 1), 0) FROM reads")
}
