package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestSizesAreThoseOfGitDiff(t *testing.T) {
	eachSeed(t, 1, func(t *testing.T, random *rand.Rand) {
		box := newSandbox(t)
		box.repository("shop", newRandomHistory(random, 12).stream.String())
		box.calib("ingest", "shop")
		want := map[string]string{}
		log := box.feed("", "git", "-C", "shop", "log", "--first-parent", "-m", "--numstat", "--no-renames", "--format=@%H")
		for _, change := range strings.Split(log, "@")[1:] {
			hash, files, _ := strings.Cut(change, "\n")
			size, codeLines := 0, 0
			for line := range strings.Lines(strings.TrimSpace(files)) {
				var added, removed int
				_, err := fmt.Sscan(line, &added, &removed)
				check(t, err)
				size, codeLines = size+added+removed, codeLines+added
			}
			want[hash] = fmt.Sprint(size, codeLines)
		}
		expectSame(t, "sizes", want, box.valuesByKey("SELECT hash, size || ' ' || code_lines FROM changes"))
	})
}

// TestSlowRepairsMakeNoTrend plants faults at one rate all year, and repairs each after up to 240 days.
func TestSlowRepairsMakeNoTrend(t *testing.T) {
	eachSeed(t, 1, func(t *testing.T, random *rand.Rand) {
		const days, perDay, faultRate, slowest = 365, 3, 0.5, 240
		c, due := newChronicle(t), map[int][]string{}
		for day := range days {
			c.onDay(day)
			for range perDay {
				change := c.commit(writing("Add a part", "parts/a.go", fmt.Sprintln(len(c.marks))))
				if random.Float64() < faultRate {
					repaired := day + random.IntN(slowest)
					due[repaired] = append(due[repaired], change)
				}
			}
			for _, culprit := range due[day] {
				c.commit(draft{"Mend a part\n\nFixes: " + culprit, "mender <mender@example.com>", map[string]string{"parts/a.go": fmt.Sprintln(len(c.marks))}})
			}
		}
		c.finish()
		c.calib("ingest", "shop", "--no-blame")

		// A trend is the second half of the months' rate less the first's, in standard errors.
		var anyTime, equalTime [2]struct{ n, failed float64 }
		for i, row := range decode[[]struct{ N, Ever, Within float64 }](t, c.calib("sql", "--now", dayEnd(days), "--format", "json", `
			SELECT count(*) AS n, sum(hash IN (SELECT culprit FROM culprits)) AS ever, sum(failed) AS within
			FROM changes WHERE author = 'dev' AND is_settled GROUP BY merged_at >= '2025-07'`)) {
			anyTime[i].n, anyTime[i].failed, equalTime[i].n, equalTime[i].failed = row.N, row.Ever, row.N, row.Within
		}
		trend := func(halves [2]struct{ n, failed float64 }) float64 {
			early, late := halves[0], halves[1]
			rate := (early.failed + late.failed) / (early.n + late.n)
			return (late.failed/late.n - early.failed/early.n) / math.Sqrt(rate*(1-rate)*(1/early.n+1/late.n))
		}
		t.Logf("any time: %v, %.1f; equal time: %v, %.1f", anyTime, trend(anyTime), equalTime, trend(equalTime))
		if !(trend(anyTime) < -4) {
			t.Error("counting repairs at any time should make recent months look better, or the simulation shows nothing")
		}
		if !(math.Abs(trend(equalTime)) < 2) {
			t.Error("the rate within 30 days has a trend")
		}
	})
}

func TestAChangeHasTheFirstClassThatFits(t *testing.T) {
	t.Parallel()
	c, lines := newChronicle(t), func(n int) string { return strings.Repeat("x\n", n) }
	touching := func(files map[string]string) string { return c.commit(draft{message: "Work", files: files}) }
	want := expectations{
		touching(map[string]string{"a.go": lines(9), "a_test.go": lines(500), "go.mod": lines(20)}): "0-9 9",
		touching(map[string]string{"b.go": lines(6), "examples/b.go": lines(4)}):                    "10-49 10",
		touching(map[string]string{"c.go": lines(1000)}):                                            "1000+ 1000",
		touching(map[string]string{"c.go": "", "go.sum": lines(3)}):                                 "0-9 0",
		touching(map[string]string{"go.sum": lines(300), "README.md": lines(1)}):                    "dependencies 0",
		touching(map[string]string{"docs/a.md": lines(300), ".github/ci.yml": lines(1)}):            "no code 0",
		touching(nil): "no code 0",
	}
	merge, _ := c.merge("Merge branch 'work'", writing("Draft", "d.go", lines(300)), writing("Trim", "d.go", lines(50)))
	want[merge] = "50-199 50"
	c.finish()
	c.calib("ingest", "shop")
	want.meet(c, "SELECT hash, class || ' ' || code_lines FROM changes")
	expectSame(t, "order", "[{dependencies} {no code} {0-9} {10-49} {50-199} {1000+}]",
		fmt.Sprint(decode[[]struct{ Name string }](t, c.calib("changes", "--by", "class", "--format", "json"))))
}

func TestAFailureCountsWhereItsFaultWas(t *testing.T) {
	t.Parallel()
	c := newChronicle(t)
	touching := func(message string, paths ...string) string {
		d := draft{message: message, files: map[string]string{}}
		for _, path := range paths {
			d.files[path] = fmt.Sprintf("limit := %d\n", len(c.marks))
		}
		return c.commit(d)
	}
	traced := touching("Add limits", "api/a.go", "api/b.go", "web/a.go", "docs/a.md")
	touching("Mend a limit\n\nFixes: "+traced, "api/a.go", "docs/a.md")
	reverted := touching("Add a till", "till/a.go", "docs/b.md")
	c.commit(draft{message: "Revert \"Add a till\"\n\nThis reverts commit " + reverted + ". It crashes.", files: map[string]string{"till/a.go": "", "docs/b.md": ""}})
	named := touching("Add tax", "tax/a.go", "docs/c.md")
	touching("Allow for tax\n\nFixes: "+named, "cart/a.go", "docs/c.md")
	c.finish()
	c.calib("ingest", "shop")
	for by, want := range map[string]string{"directory": "api tax till", "file": "api/a.go tax/a.go till/a.go"} {
		var places []string
		for _, row := range decode[[]struct {
			Name   string
			Failed int `json:"failed_within"`
		}](t, c.calib("changes", "--by", by, "--format", "json")) {
			places = append(places, slices.Repeat([]string{row.Name}, row.Failed)...)
		}
		expectSame(t, by, want, strings.Join(slices.Sorted(slices.Values(places)), " "))
	}
}

func TestABusyHistoryThatFallsSilentDoesNotSettle(t *testing.T) {
	t.Parallel()
	// After a longest pause of 25 days, silence begins at 75. After one of 11, it begins at 60 all the same.
	for _, history := range []struct{ pause, silence int }{{25, 75}, {11, 60}} {
		c := newChronicle(t)
		for day := range 40 {
			c.onDay(day + (history.pause-1)*(day/20)).commit(writing("Work", "a.go", fmt.Sprintln(day)))
		}
		c.finish()
		last := 38 + history.pause
		for _, step := range []struct{ day, settled int }{{last + history.silence - 1, 40}, {last + history.silence, 20}} {
			c.calib("ingest", "shop", "--now", dayEnd(step.day))
			told := strings.Join(strings.Fields(c.calib("changes", "--now", dayEnd(step.day))), " ")
			if !strings.Contains(told, fmt.Sprintf("0 of %d settled", step.settled)) || strings.Contains(told, "silent since "+dayEnd(last)[:10]) != (step.settled < 40) {
				t.Errorf("on day %d: %s", step.day, told)
			}
		}
	}
}
