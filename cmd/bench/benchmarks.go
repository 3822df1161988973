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

var benchmarks = []benchmark{
	{"clone-first", "git log", 1, 400, eachClone("clone-first", firstReviews)},
	{"clone-more", "first run", 1.0 / 10, 0, eachClone("clone-more", tenMoreCommits)},
	{"main", "Python + git", 6, 0, mainJob},
	{"ingest", "Python", 2.2, 400, firstIngest},
	{"tick", "DuckDB", 1, 0, cronTick},
	{"history", "git log", 3, 0, historyIngest},
	{"dedup-pages", "pg_trgm", 1.0 / 5, 300, dedupPages},
	{"dedup-one-page", "pg_trgm", 1.0 / 50, 300, dedupOnePage},
	{"passes-report", "Python", 1.0 / 3, 100, passesReport},
	{"passes-ingest", "Python", 1.0 / 3, 100, passesIngest},
	{"detail", aTenth, 12, 0, scoreDetail},
	{"reviews", aTenth, 12, 400, manyReviews},
	{"blame", "git blame", 1, 500, blame},
	{"rules-check", "git status", 10, 300, rulesCheck},
	{"rules-calibrate", "git status", 30, 300, rulesCalibrate},
	{"scaling-verdicts", aTenth, 12, 0, scalingVerdicts},
	{"scaling-takes", aTenth, 12, 0, scalingTakes},
	{"scaling-passes", aTenth, 12, 0, scalingPasses},
	{"scaling-repositories", aTenth, 12, 0, repositories.run},
	{"scaling-hot-file", aTenth, 12, 0, hotFile.run},
	{"scaling-predicates", aTenth, 12, 0, predicates.run},
	{"scaling-unclosed-quote", aTenth, 12, 0, unclosedQuote.run},
	{"scaling-repairs", aTenth, 12, 0, repairs.run},
	{"scaling-pulls", aTenth, 12, 0, pulls.run},
	{"scaling-reviewers", aTenth, 12, 0, reviewers.run},
}

// aTenth is calib as its own peer, on a tenth of the input.
const aTenth = "1/10 input"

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
