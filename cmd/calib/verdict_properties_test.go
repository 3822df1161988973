package main

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestIngestingInStepsEqualsOnceEqualsRebuilding(t *testing.T) {
	eachSeed(t, 4, func(t *testing.T, random *rand.Rand) {
		p := newProject(random, 60, 4, true)
		want := p.checkOut(t).cronTick()

		box, runs := p.checkOut(t), p.runs()
		commits := box.mainline()
		var cuts []int
		for range 1 + random.IntN(5) {
			// Each cut falls at any byte, and the next just before or after that line's newline.
			cut := random.IntN(len(runs))
			cuts = append(cuts, cut, cut+strings.IndexByte(runs[cut:], '\n')+random.IntN(2))
		}
		for _, cut := range slices.Sorted(slices.Values(cuts)) {
			box.writeRuns(runs[:cut])
			box.moveMain(commits[(len(commits)-1)*cut/len(runs)])
			box.calib("ingest", "shop", "ledger")
		}
		box.writeRuns(runs)
		box.moveMain(commits[len(commits)-1])
		expectSame(t, "in steps", want, box.cronTick())

		box.calib("rebuild")
		expectSame(t, "rebuilt", want, box.conclusions())
	})
}

func TestWalkbackBlamesTheSameDailyOrOnce(t *testing.T) {
	eachSeed(t, 2, func(t *testing.T, random *rand.Rand) {
		p := newProject(random, 36, 2, false)
		once, daily := p.checkOut(t), p.checkOut(t)
		once.calib("ingest", "shop", "ledger")
		once.calib("score", "--write", "--no-predicates")

		for day, commit := range daily.mainline() {
			daily.writeRuns(strings.Join(p.days[:day+1], ""))
			daily.moveMain(commit)
			if day == 0 {
				daily.calib("ingest", "shop", "ledger")
			}
			daily.calib("reconcile", "--write", "--no-predicates", "--now", dayEnd(day))
		}
		if blamed := len(refutationsIn(once.falsificationLog())); blamed < 10 {
			t.Fatalf("only %d verdicts were blamed", blamed)
		}
		expectSame(t, "the log", once.falsificationLog(), daily.falsificationLog())
	})
}

// partlyWatched has verdicts before, in and after the period that was reconciled, and a second ledger that repeats some.
func partlyWatched(t *testing.T, random *rand.Rand) (*sandbox, project) {
	p := newProject(random, 90, 12, true)
	box := p.checkOut(t)
	box.calib("ingest", "shop", "ledger")
	box.calib("score", "--write", "--now", dayEnd(30+random.IntN(15)), "--lookback-days", strconv.Itoa(10+random.IntN(15)))
	box.feed(strings.Join(p.days[20:24], ""), "sh", "-c", "cat > copy.jsonl")
	box.calib("ingest", "copy.jsonl")
	return box, p
}

// edgeTimes put the grace period's edge on a verdict's own instant, inside the watched period and past it.
var edgeTimes = []string{"2025-02-28T01:00:00Z", "2025-03-25T00:00:00Z", "2026-01-01T00:00:00Z"}

func TestScorecardEqualsAPlainAggregateOfForecasts(t *testing.T) {
	eachSeed(t, 3, func(t *testing.T, random *rand.Rand) {
		box, _ := partlyWatched(t, random)
		for _, now := range edgeTimes {
			rows := func(query string) []map[string]any {
				return decode[[]map[string]any](t, box.calib("sql", query, "--now", now, "--format", "json"))
			}
			want := rows(`
				SELECT forecaster AS name, count(*) AS n, avg((probability - outcome) * (probability - outcome)) AS brier,
				       avg(probability) AS mean_probability, avg(outcome) AS hit_rate, sum(presumed) AS presumed, sum(unwatched) AS unwatched
				FROM forecasts GROUP BY forecaster ORDER BY forecaster`)
			expectSame(t, "skills scored at "+now, 3, len(want))
			expectSame(t, "scorecard at "+now, want, rows("SELECT name, n, brier, mean_probability, hit_rate, presumed, unwatched FROM scorecard"))
		}
	})
}

func TestScoredPlusLeftOutEqualsIngested(t *testing.T) {
	eachSeed(t, 3, func(t *testing.T, random *rand.Rand) {
		box, p := partlyWatched(t, random)
		identities := map[string]bool{}
		for line := range strings.Lines(p.runs()) {
			if identity, _, isVerdict := strings.Cut(line, `,"repo"`); isVerdict {
				identities[identity] = true
			}
		}
		n := len(identities)
		for _, now := range edgeTimes {
			got := decode[map[string]int](t, box.calib("sql", "--now", now, "--format", "jsonl", `SELECT
				(SELECT sum(n) FROM scorecard) + (SELECT sum(left_out) FROM exclusion_counts) AS tallied,
				(SELECT count(*) FROM forecasts) + (SELECT count(*) FROM exclusions) AS listed,
				(SELECT verdicts FROM inventory) AS held`))
			expectSame(t, "verdicts at "+now, map[string]int{"tallied": n, "listed": n, "held": n}, got)
		}
	})
}
