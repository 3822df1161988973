package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"
)

// says gives a line of a ledger, made an hour before the chronicle's next commit. `about` holds the fields that name its change.
func (c *chronicle) says(runID, skill, verdict, about string) string {
	return fmt.Sprintf(`{"run_id":%q,"skill":%q,"repo":"shop","artifact_type":"code","verdict":%q,"confidence":0.9,"timestamp":%q,%s}`+"\n",
		runID, skill, verdict, c.now.Add(-time.Hour).Format(time.RFC3339), about)
}

func naming(hash string) string { return `"commit":"` + hash + `"` }

func (c *chronicle) score(lines []string) {
	check(c.t, os.MkdirAll(c.path("ledger"), 0o755))
	c.writeRuns(strings.Join(lines, ""))
	c.calib("ingest", "shop", "ledger")
	c.calib("score")
}

func TestAGateThatKnowsBeatsOneThatGuessesAndOneThatRefuses(t *testing.T) {
	eachSeed(t, 3, func(t *testing.T, random *rand.Rand) {
		c := newChronicle(t)
		verdict := map[bool]string{true: "FAIL", false: "PASS"}
		var lines []string
		for i := range 80 {
			path, isFaulty := fmt.Sprintf("f%d.go", random.IntN(3)), random.Float64() < 0.15
			hash := c.onDay(i).commit(writing("Add a part", path, fmt.Sprintln(i)))
			about := fmt.Sprintf(`%s,"gated_files":[%q]`, naming(hash), path)
			for gate, fails := range map[string]bool{"knows": isFaulty != (i%10 == 0), "twin": isFaulty != (i%10 == 0), "guesses": random.IntN(2) == 0, "refuses": true} {
				lines = append(lines, c.says(hash, gate, verdict[fails], about))
			}
			if isFaulty {
				c.commit(writing("fix: a part\n\nFixes: "+hash, path, fmt.Sprintln(-i)))
			}
		}
		c.onDay(200).commit(writing("Go on", "a.go", "x\n"))
		c.finish()
		const ranking = "SELECT group_concat(name, ' ') FROM (SELECT group_concat(name, '=') AS name FROM scorecard GROUP BY round(brier, 9) ORDER BY brier)"
		var first []string
		for range 2 {
			random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
			c.score(lines)
			expectSame(t, "ranking", []string{"knows=twin guesses refuses"}, c.csvRows("sql", ranking))
			scores := c.csvRows("sql", "SELECT name, n, round(brier, 9), unwatched FROM scorecard")
			if first == nil {
				first = scores
			}
			expectSame(t, "scores in another order", first, scores)
			check(t, os.RemoveAll(c.path("ledger")))
			c.calib("forget", "ledger")
		}
		c.score(lines)
		c.calib("score", "--attribution", "walkback")
		if advice := c.calib("advisory", "refuses", "--ledger", "ledger"); !strings.Contains(advice, "poorly calibrated") {
			t.Errorf("a look by walkback changed the advisory to %q", advice)
		}
		expectSame(t, "the gate that is wrong one time in ten", "knows,80,0.09,0", first[1])
	})
}

func TestEachVerdictGetsTheOutcomeOfItsChange(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	var lines []string
	want := map[string]string{}
	expect := func(name, verdict, about, outcome string) {
		lines, want[name] = append(lines, c.says(name, name, verdict, about)), outcome
	}
	held := c.onDay(1).commit(writing("Add a cart (#1)", "cart.go", "x\n"))
	expect("needless", "FAIL", naming(held), "wrong")
	expect("needless by number", "FAIL", `"pull_request":1`, "wrong")
	expect("needless, squashed", "FAIL", naming("abcdef012")+`,"pull_request":1`, "wrong")
	expect("needless, but cleared", "FAIL", naming(held), "right")
	expect("only files", "FAIL", `"gated_files":["cart.go"]`, "FAIL under walkback")
	expect("perhaps merged", "FAIL", naming("abcdef012")+`,"gated_files":["cart.go"]`, "not merged")
	expect("sound", "PASS", naming(held), "right")
	expect("abandoned", "PASS", `"pull_request":77`, "not merged")
	lines = append(lines, c.says("first look", "rerun", "FAIL", `"pull_request":1`))
	c.now = c.now.Add(time.Minute)
	lines, want["first look"], want["second look"] = append(lines, c.says("second look", "rerun", "PASS", `"pull_request":1`)), "amended", "right"

	c.branch(pullMerge(2, "tax", "Add tax"), func() {
		draft := c.onDay(2).commit(writing("Draft", "tax.go", "x\n"))
		expect("heeded", "FAIL", naming(draft), "amended")
		expect("heeded by number", "FAIL", `"pull_request":2`, "amended")
		expect("overruled", "FAIL", naming(c.onDay(3).commit(writing("Heed the gate", "tax.go", "y\n"))), "wrong")
	})
	squashed := c.onDay(4).commit(writing("Add tips (#3)", "tips.go", "x\n"))
	expect("of the head", "FAIL", naming("1111111"), "wrong")
	expect("of an earlier push", "FAIL", naming("2222222")+`,"pull_request":3`, "amended")

	first := c.onDay(4).commit(writing("Add a till", "till.go", "x\n"))
	c.onDay(4)
	last := c.commit(writing("Wire the till", "wire.go", "x\n"))
	expect("of a rebased series", "PASS", naming(last)+`,"pull_request":4`, "wrong")
	expect("of its last commit", "PASS", naming(last), "right")
	expect("closed unmerged", "PASS", `"pull_request":5,"gated_files":["fees.go"]`, "not merged")

	faulty := c.onDay(5).commit(writing("Add fees", "fees.go", "x\n"))
	expect("missed", "PASS", naming(faulty), "wrong")
	expect("borne out", "FAIL", naming(faulty), "right")
	slow := c.commit(writing("Add tolls", "tolls.go", "x\n"))
	expect("repaired too late", "PASS", naming(slow), "right")
	c.onDay(9).commit(writing("fix: the fees\n\nFixes: "+faulty, "fees.go", "y\n"))
	c.commit(writing("fix: the till\n\nFixes: "+first, "till.go", "y\n"))
	c.onDay(10)
	expect("wise afterwards", "FAIL", naming(faulty), "hindsight")
	c.onDay(40).commit(writing("fix: the tolls\n\nFixes: "+slow, "tolls.go", "y\n"))
	expect("merged lately", "PASS", `"pull_request":9`, "in grace period")
	c.onDay(80).commit(writing("Add more (#9)", "more.go", "x\n"))
	c.finish()
	c.savePulls("3 "+mergedAs(squashed)+`,"headRefOid":"1111111111111111111111111111111111111111"`, "4 "+mergedAs(last), `5 "mergedAt":null,"mergeCommit":null`)
	c.env = append(c.env, "CALIB_NOW="+dayEnd(90))
	c.score(lines)
	c.calib("ingest", "pulls.jsonl")
	c.calib("attribute", "needless, but cleared", "--cleared")
	c.calib("score", "--write")

	const outcomes = `SELECT run_id, coalesce(left_out_because, unwatched_because, iif(verdicts.outcome, 'right', 'wrong')) FROM verdicts LEFT JOIN forecasts ON id = hash`
	expectSame(t, "outcomes", want, c.valuesByKey(outcomes))
	expectSame(t, "in a history that is not known that far", "not settled", c.valuesByKey(outcomes, "--now", dayEnd(200))["merged lately"])
	expectSame(t, "within 40 days", "wrong", c.valuesByKey(outcomes, "--within", "40")["repaired too late"])
	expectSame(t, "listed as wrong", c.csvRows("sql", "SELECT run_id FROM verdicts WHERE NOT outcome ORDER BY 1"), c.csvRows("sql", "SELECT run_id FROM falsifications ORDER BY 1"))
}
