package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestEvidenceIsTheSameHoweverOftenAndWidelyItRan(t *testing.T) {
	eachSeed(t, 1, func(t *testing.T, random *rand.Rand) {
		history := newRandomHistory(random, 8)
		p := project{history: history.stream.String()}
		for day := range history.commits + 40 {
			p.days = append(p.days, fmt.Sprintf(`{"run_id":"r%d","skill":"gate-%d","repo":"shop","artifact_type":"code","verdict":"PASS",`+
				`"confidence":0.%d,"timestamp":%q,"gated_files":["file%d.go"]}`+"\n",
				day, day%2, 6+random.IntN(4), projectStart.AddDate(0, 0, day).Add(-time.Hour).Format(time.RFC3339), random.IntN(3)))
		}
		conclude := func(box *sandbox) map[string][]string {
			box.calib("ingest", "shop", "ledger")
			box.calib("score", "--write", "--lookback-days", "0")
			rows := map[string][]string{}
			for _, query := range []string{"culprits", "changes", "reviews", "scorecard", "forecasts WHERE NOT outcome"} {
				if rows[query] = slices.Sorted(slices.Values(box.csvRows("sql", "SELECT * FROM "+query, "--attribution", "evidence"))); len(rows[query]) == 0 {
					t.Fatalf("no rows to compare in %s", query)
				}
			}
			return rows
		}
		once, often := p.checkOut(t), p.checkOut(t)
		once.env, often.env = append(once.env, "GOMAXPROCS=1"), append(often.env, "GOMAXPROCS=8")

		mainline := strings.Fields(often.feed("", "git", "-C", "shop", "log", "--first-parent", "--reverse", "--format=%H"))
		for i := random.IntN(6); i < len(mainline)-1; i += 4 + random.IntN(8) {
			often.moveMain(mainline[i])
			day := 1 + i*history.commits/len(mainline)
			often.writeRuns(strings.Join(p.days[:day], ""))
			often.calib("ingest", "shop", "ledger", "--now", dayEnd(day))
			often.calib("score", "--write", "--now", dayEnd(day), "--attribution", oneOf(random, "walkback", "evidence"))
		}
		often.moveMain(mainline[len(mainline)-1])
		often.writeRuns(p.runs())
		expectSame(t, "in steps", conclude(once), conclude(often))
	})
}
