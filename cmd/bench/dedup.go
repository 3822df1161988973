package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/calib/calib/cmd/bench/workload"
	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/store"
)

// postgresPlan suits PostgreSQL to one shape of input. Building its index is not timed. Parallel workers
// are left to the planner, which uses none on tables this small; calib's dedup uses one core too.
type postgresPlan struct{ index, settings string }

// Small groups are best compared pair by pair.
func dedupPages(ctx context.Context, t *trial) ([]result, error) {
	return dedup(ctx, t, t.size(36_000), workload.TakesPerPage, postgresPlan{index: "(page_slug, holder, row_num)"})
}

// One large group needs the trigram index, which the planner does not choose unaided.
func dedupOnePage(ctx context.Context, t *trial) ([]result, error) {
	takes := t.size(20_000)
	return dedup(ctx, t, takes, takes, postgresPlan{
		index:    "USING gin (claim gin_trgm_ops)",
		settings: "SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_material = off",
	})
}

// postgresDuplicates compares with every earlier take, where calib compares with those kept so far.
// On this input the two agree, since every rewording is close to a take that is kept.
const postgresDuplicates = `
	SELECT later.page_slug || '#' || later.row_num
	FROM takes AS later
	WHERE EXISTS (
		SELECT FROM takes AS earlier
		WHERE earlier.page_slug = later.page_slug AND earlier.holder = later.holder
			AND earlier.row_num < later.row_num AND earlier.claim % later.claim
	)`

func dedup(ctx context.Context, t *trial, takes, perPage int, plan postgresPlan) ([]result, error) {
	var r result
	err := withPostgres(ctx, func(server *postgres) error {
		generate := workload.OneFile("takes.jsonl", func(path string, takes int) error { return workload.Takes(path, takes, perPage) })
		whole, err := inTurn(t.firstIngest(ctx, fmt.Sprint("takes-by-", perPage), takes, generate), t.calib(ctx, "takes", "gate", "--dedup"))()
		if err != nil {
			return err
		}
		if err := copyTakes(ctx, t, server, plan); err != nil {
			return err
		}
		var ours, theirs []string
		r, err = t.race(func() (used usage, err error) {
			ours, used, err = markDuplicates(ctx, t.database())
			return used, err
		}, func() (used usage, err error) {
			theirs, used, err = server.time(ctx, "SET pg_trgm.similarity_threshold = 0.8; "+plan.settings, postgresDuplicates)
			return used, err
		})
		if err != nil {
			return err
		}
		slices.Sort(ours)
		slices.Sort(theirs)
		if !slices.Equal(ours, theirs) {
			return fmt.Errorf("the duplicates differ: calib found %d, PostgreSQL %d", len(ours), len(theirs))
		}
		r.ours.Peak = whole.Peak
		r.note = fmt.Sprintf("%d duplicates; ingesting and gating took %.2f s in all", len(ours), whole.Time.Seconds())
		return t.verify(ctx, equals("takes", takes), equals("(SELECT count(*) FROM take_duplicates)", len(ours)))
	})
	return []result{r}, err
}

// copyTakes gives PostgreSQL the takes that calib holds.
func copyTakes(ctx context.Context, t *trial, server *postgres, plan postgresPlan) error {
	rows, err := output(t.command(ctx, t.Calib, "sql", "--format=csv", "SELECT page_slug, row_num, holder, claim FROM takes"))
	if err != nil {
		return err
	}
	load := server.psql(ctx, "CREATE EXTENSION pg_trgm", "CREATE TABLE takes (page_slug text, row_num integer, holder text, claim text)",
		"COPY takes FROM STDIN (FORMAT csv, HEADER)", "CREATE INDEX ON takes "+plan.index, "VACUUM ANALYZE takes")
	load.Stdin = strings.NewReader(rows)
	_, err = output(load)
	return err
}

// markDuplicates times the one step of an ingest that dedups, which no command runs by itself.
// It runs in this process, so it is the checkout's code even if --calib names another binary.
func markDuplicates(ctx context.Context, database string) (ids []string, used usage, err error) {
	db, err := store.Open(ctx, database, store.Options{Derivation: catalog.Derivation()})
	if err != nil {
		return nil, usage{}, err
	}
	err = db.Rehearse(ctx, func() error {
		err := db.Exec(ctx, `
			UPDATE current_takes SET duplicate_of = NULL, similarity = NULL;
			INSERT INTO stale_slugs SELECT DISTINCT page_slug FROM current_takes`)
		if err != nil {
			return err
		}
		start := time.Now()
		if err := db.Step(ctx, "duplicates_mark"); err != nil {
			return err
		}
		used.Time = time.Since(start)
		ids, err = store.Select[string](ctx, db, "SELECT id FROM take_duplicates")
		return err
	})
	return ids, used, errors.Join(err, db.Close())
}
