package main

import (
	"context"
	"strings"
)

// benchmark is a job for calib, and what it has to reach.
type benchmark struct {
	name, peer string
	// target is the most that calib's time may be, as a multiple of the peer's.
	target float64
	// limitMB is what calib's peak memory has to stay under, or 0.
	limitMB int
	run     func(context.Context, *trial) ([]result, error)
}

var benchmarks = append([]benchmark{
	{"clone-first", "git log", 1.5, 400, eachClone("clone-first", firstReviews)},
	{"clone-more", "first run", 1.0 / 15, 0, eachClone("clone-more", tenMoreCommits)},
	{"clone-check", "first run", 1.0 / 20, 0, eachClone("clone-check", checkBranch)},
	{"main", "Python + git", 6, 0, mainJob},
	{"ingest", "Python", 2.2, 400, ledgerIngest},
	{"tick", "DuckDB", 1, 0, cronTick},
	{"history", "git log", 3, 0, historyIngest},
	{"dedup-pages", "pg_trgm", 1.0 / 5, 300, dedupPages},
	{"dedup-one-page", "pg_trgm", 1.0 / 50, 300, dedupOnePage},
	{"passes-report", "Python", 1.0 / 3, 100, onStellaLog("passes")},
	{"passes-ingest", "Python", 1.0 / 3, 100, onStellaLog("ingest")},
	{"rules-check", "git status", 10, 300, rulesCheck},
	{"rules-calibrate", "git status", 20, 300, rulesCalibrate},
}, scalings()...)

func (b benchmark) isNamed(name string) bool { return strings.HasPrefix(b.name+"-", name+"-") }

func benchmarkNames() string {
	var names []string
	for _, b := range benchmarks {
		names = append(names, b.name)
	}
	return strings.Join(names, ", ")
}

// try runs the benchmark. A failure becomes a row, so that the other benchmarks go on.
func (b benchmark) try(ctx context.Context, o options, temp string) []row {
	progressf("%s", b.name)
	var results []result
	err := withTrial(o, temp, func(t *trial) (err error) {
		results, err = b.run(ctx, t)
		return err
	})
	var rows []row
	if err != nil {
		rows = []row{{benchmark: b, err: err}}
	} else {
		for _, result := range results {
			rows = append(rows, row{benchmark: b, result: result})
		}
	}
	for _, row := range rows {
		progressf("  %s", row.summary())
	}
	return rows
}
