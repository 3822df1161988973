package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// TestTheBacktestKnowsOnlyWhatWasKnownAtTheTime sets it against `calib check`, run on the day of each merge
// in a clone that has nothing later. Small changes are sound at first, and then go bad.
func TestTheBacktestKnowsOnlyWhatWasKnownAtTheTime(t *testing.T) {
	eachSeed(t, 3, func(t *testing.T, random *rand.Rand) {
		const days, firstChecked, firstBad, within = 70, 45, 40, "6"
		c := newChronicle(t)
		hashes, due := make([]string, days), map[int][]int{}
		for day := range days {
			for _, faulty := range due[day] {
				c.onDay(day).commit(writing("Mend it\n\nFixes: "+hashes[faulty], fmt.Sprint(faulty, ".go"), strings.Repeat(fmt.Sprintln("mended", day), 20)))
			}
			c.now = projectStart.AddDate(0, 0, day).Add(12 * time.Hour)
			hashes[day] = c.commit(writing("Add a part", fmt.Sprint(day, ".go"), fmt.Sprintln("part", day)))
			if day == 1 || day >= firstBad && random.IntN(2) == 0 {
				repaired := day + 1 + random.IntN(8) // some come too late to count
				due[repaired] = append(due[repaired], day)
			}
		}
		c.finish()
		type row struct{ Changes, Passed int }
		policy := []string{"--max-failure", "20%", "--within", within, "--format", "json"}
		whole, decisions := c.path("whole.db"), map[bool]int{}
		c.calib("ingest", "shop", "--db", whole, "--now", dayEnd(days+10))
		for day := firstChecked; day < days; day++ {
			merged := projectStart.AddDate(0, 0, day).Add(12 * time.Hour).Format(time.RFC3339)
			c.calib("ingest", "shop", "--ref", hashes[day]+"~1", "--now", merged)
			live, err := call{append([]string{"check", hashes[day], "--now", merged}, policy...), c.env, c.path("shop")}.send()
			check(t, err)
			replayed := decode[[]row](t, c.calib(append([]string{"check", "--backtest", "--db", whole, "--now", dayEnd(days + 10), "--since", merged, "--until", merged}, policy...)...))[0]
			if want := (row{1, map[int]int{0: 1, 3: 0}[live.Status]}); replayed != want || live.Status != 0 && live.Status != 3 {
				t.Errorf("day %d: the backtest has %+v, and the check said %s%s", day, replayed, live.Stdout, live.Stderr)
			}
			decisions[live.Status == 0]++
		}
		if decisions[true] == 0 || decisions[false] == 0 {
			t.Errorf("the decision never turned: %v", decisions)
		}
	})
}
