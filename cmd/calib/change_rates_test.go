package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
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
			size := 0
			for line := range strings.Lines(strings.TrimSpace(files)) {
				var added, removed int
				_, err := fmt.Sscan(line, &added, &removed)
				check(t, err)
				size += added + removed
			}
			want[hash] = strconv.Itoa(size)
		}
		expectSame(t, "sizes", want, box.valuesByKey("SELECT hash, size FROM changes"))
	})
}

func TestAgentsAreToldByTheirSignatures(t *testing.T) {
	t.Parallel()
	c, want := newChronicle(t), expectations{}
	for i, test := range []struct{ author, trailers, agents string }{
		{"Someone <NoReply@Anthropic.com>", "", "Claude"},
		{"", "Co-Authored-By: Any Name <noreply@anthropic.com>", "Claude"},
		{"bot <209825114+claude[bot]@users.noreply.github.com>", "", "Claude"},
		{"", "Co-authored-by: Cursor <cursoragent@cursor.com>\nMade-with: Cursor", "Cursor"},
		{"", "Made-with: Cursor", "Cursor"},
		{"Copilot <198982749+Copilot@users.noreply.github.com>", "", "Copilot"},
		{"", "Co-authored-by: Copilot <223556219+Copilot@users.noreply.github.com>", "Copilot"},
		{"", "Co-authored-by: Codex <codex@openai.com>", "Codex"},
		{"bot <158243242+devin-ai-integration[bot]@users.noreply.github.com>", "", "Devin"},
		{"bot <161369871+google-labs-jules[bot]@users.noreply.github.com>", "", "Jules"},
		{"dev (aider) <dev@example.com>", "", "Aider"},
		{"", "Co-authored-by: openhands <openhands@all-hands.dev>", "OpenHands"},
		{"", "Amp-Thread-ID: T-1", "Amp"},
		{"", "Assisted-by: Some Model", "other agent"},
		{"", "Assisted-by: Claude <noreply@anthropic.com>", "Claude"},
		{"Codex <noreply@openai.com>", "Co-authored-by: Claude <noreply@anthropic.com>", "Claude; Codex"},
		{"Robot <r2@Robots.example.com>", "", "House"},
		{"Devin <devin@example.com>", "Co-authored-by: Claude <claude@example.com>", ""},
		{"", "Co-authored-by: Copilot <175728472+Copilot@users.noreply.github.com>", ""},
	} {
		want[c.commit(draft{"Work\n\n" + test.trailers, test.author, map[string]string{"a.go": strconv.Itoa(i)}})] = test.agents
	}
	merge, _ := c.merge("Merge branch 'work'", writing("One\n\nMade-with: Cursor", "a.go", "1"), writing("Two\n\nMade-with: Cursor", "a.go", "2"))
	want[merge] = "Cursor"
	c.finish()
	c.calib("ingest", "shop", "--agent", "House=*@robots.example.com")
	c.calib("ingest", "shop") // the option is remembered
	want.meet(c, "SELECT hash, agent FROM change_agents JOIN commit_rows USING (repo_id, landing) WHERE is_mainline")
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
		for _, row := range decode[[]struct {
			Author, Month            string
			Changes, Failed, Settled float64
			FailedWithin             float64 `json:"failed_within"`
		}](t, c.calib("changes", "--by", "author,month", "--now", dayEnd(days), "--format", "json")) {
			half := 0
			if row.Month >= "2025-07" {
				half = 1
			}
			if row.Author == "dev" {
				anyTime[half].n, anyTime[half].failed = anyTime[half].n+row.Changes, anyTime[half].failed+row.Failed
				equalTime[half].n, equalTime[half].failed = equalTime[half].n+row.Settled, equalTime[half].failed+row.FailedWithin
			}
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
