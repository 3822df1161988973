package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestAMergedLedgerEqualsOneReadFreshAndIsStoredOnce(t *testing.T) {
	eachSeed(t, 3, func(t *testing.T, random *rand.Rand) {
		p := newProject(random, 60, 4, true)
		box, lines := p.checkOut(t), slices.Collect(strings.Lines(p.runs()))
		// Each round holds another part of the lines, so they come, go and move.
		for range 5 {
			share := random.Float64()
			box.writeRuns(strings.Join(slices.DeleteFunc(slices.Clone(lines), func(string) bool { return random.Float64() > share }), ""))
			box.calib("ingest", "ledger")
		}
		box.writeRuns(p.runs())
		fresh := p.checkOut(t)
		want := fresh.cronTick()
		expectSame(t, "after merges", want, box.cronTick())
		for _, table := range []string{"events", "verdict_files"} {
			query := "SELECT count(*) FROM " + table
			expectSame(t, table, fresh.calib("sql", query), box.calib("sql", query))
		}
		box.calib("rebuild")
		expectSame(t, "rebuilt", want, box.conclusions())
	})
}

func TestALedgerOfManyRepositoriesEqualsALedgerForEach(t *testing.T) {
	eachSeed(t, 1, func(t *testing.T, random *rand.Rand) {
		const repositories = 5
		together, apart := newSandbox(t), newSandbox(t)
		var all string
		for i := range repositories {
			p, name := newProject(random, 30, 3, false), fmt.Sprint("shop", i)
			runs := strings.NewReplacer(`"repo":"shop"`, `"repo":"`+name+`"`, `"repo":null`, `"repo":"other"`, `"run_id":"`, `"run_id":"`+name).Replace(p.runs())
			history := strings.ReplaceAll(p.history, "dev <", fmt.Sprintf("dev%d <", i))
			all += runs
			apart.feed(runs, "sh", "-c", "cat > "+name+".jsonl")
			apart.calib("ingest", name+".jsonl", apart.repository(name, history))
			together.calib("ingest", together.repository(name, history))
		}
		together.feed(all, "sh", "-c", "cat > all.jsonl")
		together.calib("ingest", "all.jsonl")
		refuted := func(box *sandbox) string {
			box.calib("score", "--write", "--now", dayEnd(30))
			return box.calib("sql", "--format", "csv", "SELECT run_id, via, commit_hash FROM falsifications ORDER BY run_id")
		}
		want := refuted(apart)
		if n := strings.Count(want, "\n"); n < 10*repositories {
			t.Fatalf("only %d verdicts were refuted", n)
		}
		expectSame(t, "refuted verdicts", want, refuted(together))
	})
}
