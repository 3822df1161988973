package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/calib/calib/queries"
)

var incrementSeeds = flag.Uint64("increment-seeds", 3, "how many random projects to hold to a fresh ingest")

// comparedViews are read under evidence, which needs no reconciliation. No column of theirs holds a row's id.
var comparedViews = []string{
	"changes", "reviews", "culprits", "repairs", "commits", "commit_files", "fixes", "reviews_left_out", "forecasts", "exclusions", "falsifications", "corrections",
}

func TestAnyStepsGiveWhatAFreshIngestGives(t *testing.T) {
	eachSeed(t, *incrementSeeds, func(t *testing.T, random *rand.Rand) {
		p := newEvolvingProject(t, random)
		hadRows := map[string]bool{}
		upsets := []func(){
			p.rewind, p.rebase, p.mergeAbandoned, p.changeOption, p.changeOption, p.changeRemote, p.correct, p.renameAuthor, p.goBack,
			p.release, p.changeTeamFile, p.shareCorrections,
		}
		random.Shuffle(len(upsets), func(i, j int) { upsets[i], upsets[j] = upsets[j], upsets[i] })
		for round, upset := range upsets {
			for range 1 + random.IntN(5) {
				oneOf(random, p.work, p.work, p.work, p.merge, p.revert, p.judge, p.judge, p.review)()
			}
			p.ingest("calib.db")
			upset()
			p.ingest("calib.db")
			if round%3 != 2 {
				continue
			}
			stored, fresh := p.openDatabase("calib.db"), p.ingestAfresh(fmt.Sprint("fresh-", round, ".db"))
			for _, view := range comparedViews {
				want := p.rowsOf(fresh, view)
				expectSame(t, fmt.Sprint(view, " after round ", round), want, p.rowsOf(stored, view))
				hadRows[view] = hadRows[view] || len(want) > 0
			}
			for _, table := range queries.OfKind(queries.Table) {
				definition := "(" + strings.TrimRight(table.SQL, ";\n") + ")"
				expectSame(t, table.Name+" beside its definition", p.rows(stored, definition, table.Name), p.rowsOf(stored, table.Name))
			}
		}
		for _, view := range []string{"changes", "reviews", "culprits", "forecasts"} {
			if !hadRows[view] {
				t.Errorf("%s never had a row to compare", view)
			}
		}
		p.finish()
	})
}
