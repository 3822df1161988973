package main

import (
	"context"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"

	"github.com/calib/calib/cmd/bench/workload"
)

// score keeps its results as it would in cron; with the clock replaced, that takes --write.
func (t *trial) score(ctx context.Context) side {
	return t.calib(ctx, "score", "--write", "--format=json")
}

// scored is the conditions that hold once a project has been ingested and scored.
func scored(verdicts, commits int) []string {
	return []string{
		equals("verdicts", verdicts), equals("commits", commits), "falsifications > 0", "EXISTS (SELECT 1 FROM score_history)",
		equals("(SELECT sum(n) FROM scorecard) + (SELECT count(*) FROM exclusions)", verdicts),
	}
}

func mainJob(ctx context.Context, t *trial) ([]result, error) {
	python, err := findPython(ctx)
	if err != nil {
		return nil, err
	}
	verdicts := t.size(100_000)
	r, err := t.race(
		inTurn(t.firstIngest(ctx, "verdicts", verdicts, workload.ManyVerdicts), t.score(ctx)),
		inTurn(t.pythonLoop(ctx, python, runsFile), t.gitLog(ctx, repoDir)))
	if err != nil {
		return nil, err
	}
	return []result{r}, t.verify(ctx, append(scored(verdicts, workload.UsualCommits), "(SELECT count(*) FROM traced_fixes) = fixes")...)
}

func ledgerIngest(ctx context.Context, t *trial) ([]result, error) {
	python, err := findPython(ctx)
	if err != nil {
		return nil, err
	}
	verdicts := t.size(1_000_000)
	r, err := t.race(t.firstIngest(ctx, "verdicts", verdicts, workload.ManyVerdicts, ledgerDir), t.pythonLoop(ctx, python, runsFile))
	if err != nil {
		return nil, err
	}
	return []result{r}, t.verify(ctx, equals("verdicts", verdicts))
}

// skillMeans takes the name of a table of verdicts.
const skillMeans = "SELECT skill, count(*) AS n, avg(confidence) AS mean FROM %s GROUP BY skill ORDER BY skill"

// duckDBMeans names its two columns, which spares DuckDB from inferring a schema and from decoding the others.
var duckDBMeans = "SET autoinstall_known_extensions = false; " + fmt.Sprintf(skillMeans,
	"read_json('"+runsFile+"', format = 'newline_delimited', columns = {skill: 'VARCHAR', confidence: 'DOUBLE'})")

type skillMean struct {
	Skill string
	N     int
	Mean  float64
}

func cronTick(ctx context.Context, t *trial) ([]result, error) {
	const linesPerTick = 100
	duckDB, err := exec.LookPath("duckdb")
	if err != nil {
		return nil, skipped("duckdb is not installed")
	}
	verdicts := t.size(1_000_000)
	if _, err := inTurn(t.firstIngest(ctx, "verdicts", verdicts, workload.ManyVerdicts), t.score(ctx))(); err != nil {
		return nil, err
	}
	grow := func() error {
		verdicts += linesPerTick
		return workload.Tick(t.path(runsFile), verdicts, linesPerTick)
	}
	r, err := t.race(
		inTurn(untimed(grow), t.calib(ctx, "ingest"), t.score(ctx)),
		func() (usage, error) { return t.measure(ctx, duckDB, "-json", "-c", duckDBMeans) })
	if err != nil {
		return nil, err
	}
	var theirs []skillMean
	if err := t.decode(&theirs); err != nil {
		return nil, err
	}
	ours, err := query[skillMean](ctx, t, fmt.Sprintf(skillMeans, "verdicts"))
	if err != nil {
		return nil, err
	}
	if !slices.EqualFunc(ours, theirs, func(a, b skillMean) bool { return a.Skill == b.Skill && a.N == b.N && math.Abs(a.Mean-b.Mean) < 1e-9 }) {
		return nil, fmt.Errorf("the means differ: calib has %v, DuckDB %v", ours, theirs)
	}
	return []result{r}, t.verify(ctx, scored(verdicts, workload.UsualCommits)...)
}

func historyIngest(ctx context.Context, t *trial) ([]result, error) {
	commits := t.size(10_000)
	r, err := t.race(t.firstIngest(ctx, "commits", commits, workload.ManyCommits, "--no-blame", repoDir), t.gitLog(ctx, repoDir))
	if err != nil {
		return nil, err
	}
	paths, err := output(t.command(ctx, "git", "-C", repoDir, "log", "--name-only", "--format="))
	if err != nil {
		return nil, err
	}
	return []result{r}, t.verify(ctx, equals("commits", commits), equals("(SELECT count(*) FROM commit_files)", len(strings.Fields(paths))))
}
