package main

import (
	"github.com/calib/calib/cmd/bench/workload"
)

// dimension is one way for the input to grow, and the commands that must keep up with it.
type dimension struct {
	name string
	// size is that of the smaller input.
	size     int
	generate generator
	// commands follow a first ingest. Their words are split at spaces.
	commands []string
	// explained, if set, is a query for the id of a record to explain.
	explained string
	// holds gives the conditions that show that the work was done.
	holds func(size int) []string
	// refusal, if set, is what ingest has to say in refusing the input.
	refusal string
}

const (
	aBlamedVerdict = "SELECT max(run_id) AS id FROM falsifications"
	aCulprit       = "SELECT max(hash) AS id FROM changes WHERE failed"
)

var dimensions = []dimension{{
	name: "verdicts", size: 100_000, generate: workload.ManyVerdicts,
	commands: []string{"score --write", "score", "curve", "status", "export export", "rebuild"},
	holds:    func(verdicts int) []string { return scored(verdicts, workload.UsualCommits) },
}, {
	name: "commits", size: 10_000, generate: workload.ManyCommits,
	commands: []string{"score --write", "changes", "export export", "rebuild"},
	holds:    func(commits int) []string { return scored(workload.UsualVerdicts, commits) },
}, {
	name: "repositories", size: 10, generate: workload.Fleet,
	commands: []string{"score --write", "changes", "reviews"},
	holds:    func(repos int) []string { return scored(repos*workload.FleetVerdicts, repos*workload.FleetCommits) },
}, {
	name: "hot-file", size: 500, generate: workload.HotFile, explained: aBlamedVerdict,
	commands: []string{"score --write", "score --attribution=evidence", "reviews"},
	holds:    func(commits int) []string { return scored(commits*workload.VerdictsPerCommit, commits) },
}, {
	name: "predicates", size: 200, generate: workload.Predicates,
	commands: []string{"score --write"},
	holds: func(commits int) []string {
		return append(scored(commits*workload.VerdictsPerCommit, commits), "EXISTS (SELECT 1 FROM falsifications WHERE via = 'predicate')")
	},
}, {
	name: "repairs", size: 200, generate: workload.Repairs, explained: aCulprit,
	commands: []string{"changes", "culprits", "export export"},
	holds:    counts("(SELECT count(*) FROM traced_fixes)", 1),
}, {
	name: "pulls", size: 1000, generate: workload.MergedPulls, explained: aCulprit,
	commands: []string{"reviews --by=level", "changes --by=reviewer", "export export"},
	holds:    counts("(SELECT count(*) FROM reviews)", workload.ReviewsPerPull),
}, {
	name: "reviewers", size: 200, generate: workload.Reviewers,
	commands: []string{"reviews", "changes --by=reviewer"},
	holds:    counts("(SELECT count(*) FROM reviews)", workload.CommitsPerReviewer),
}, {
	name: "forecasts", size: 100_000, generate: workload.OneFile("forecasts.csv", workload.Forecasts),
	commands: []string{"score --detail"},
	holds:    counts("(SELECT sum(n) FROM scorecard)", 1),
}, {
	name: "unclosed-quote", size: 20_000, generate: workload.OneFile("forecasts.csv", workload.UnclosedQuote),
	refusal: "is never closed", holds: counts("imported_forecasts", 0),
}, {
	name: "takes", size: 36_000, generate: workload.OneFile("takes.jsonl", workload.TakesOnManyPages),
	commands: []string{"takes gate --dedup", "takes score --dedup", "takes list --format=csv"},
	holds:    counts("takes", 1),
}, {
	name: "passes", size: stellaLogSize / 10, generate: stellaLog,
	commands: []string{"passes sources/stella-events.jsonl"},
	holds:    func(int) []string { return []string{"EXISTS (SELECT 1 FROM passes)"} },
}}

// counts is the condition that an expression comes to so many for each unit of size.
func counts(expression string, each int) func(size int) []string {
	return func(size int) []string { return []string{equals(expression, each*size)} }
}
