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
