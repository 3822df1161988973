package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

func TestEveryTwinGivesTheRowsOfItsPlainForm(t *testing.T) {
	eachSeed(t, 1, func(t *testing.T, random *rand.Rand) {
		box, p := partlyWatched(t, random)
		forecasts, takes := "question,forecaster,category,probability,outcome\n", ""
		for i := range 60 {
			forecasts += fmt.Sprintf("q%d,f%d,%s,0.%d,%s\n", i/4, random.IntN(3), oneOf(random, "", "rain"), 1+random.IntN(3), []string{"0", "1", ""}[i/4%3])
			takes += fmt.Sprintf(`{"page_slug":"p","row_num":%d,"claim":"Firm %[1]d will list by 2024","kind":"bet","holder":"people/h%d","weight":0.%d,"resolved_quality":%s}`+"\n",
				i+1, random.IntN(2), 6+random.IntN(3), oneOf(random, `"correct"`, `"incorrect"`, `"partial"`, "null"))
		}
		check(t, os.WriteFile(box.path("forecasts.csv"), []byte(forecasts), 0o644))
		check(t, os.WriteFile(box.path("takes.jsonl"), []byte(takes), 0o644))
		box.calib("ingest", "forecasts.csv", "--question", "question")
		box.calib("ingest", "takes.jsonl")

		ctx, db, stoodIn := t.Context(), box.openDatabase("calib.db"), map[string]bool{}
		ledger, err := store.One[int64](ctx, db, "SELECT id FROM source_rows WHERE kind = 'ledger'")
		check(t, err)
		check(t, db.Set(ctx, store.Settings{"now_us": projectStart.AddDate(0, 0, len(p.days)).UnixMicro()}))
		for _, settings := range []store.Settings{
			{"group_by": "forecaster"}, {"group_by": "category"}, {"group_by": "repo"}, {"group_by": "source"}, {"group_by": "week"},
			{"only_ledger_id": ledger}, {"only_sources": `["verdicts"]`}, {"only_forecasters": `["skill-1"]`}, {"only_repos": `["shop"]`},
			{"only_categories": `["rain"]`}, {"updates": "first"}, {"within_days": 3},
			{"since_us": projectStart.AddDate(0, 0, 9).UnixMicro()}, {"until_us": projectStart.AddDate(0, 0, 9).UnixMicro()},
		} {
			for _, twin := range queries.OfKind(queries.Twin) {
				query := weighedRows(twin.Plain(), columnsOf(t, db, twin.Plain()))
				plain, fast := []string{}, []string{}
				check(t, db.With(ctx, settings, func() (err error) {
					plain, err = store.Select[string](ctx, db, query)
					return err
				}))
				check(t, scoring.WithTally(ctx, db, func() error {
					return db.With(ctx, settings, func() error {
						definition, err := store.One[string](ctx, db, "SELECT sql FROM temp.sqlite_schema WHERE name = ?", twin.Plain())
						check(t, err)
						fast, err = store.Select[string](ctx, db, query)
						stoodIn[twin.Name] = stoodIn[twin.Name] || strings.Contains(definition, twin.Applies) && len(fast) > 0
						return err
					})
				}))
				expectSame(t, fmt.Sprint(twin.Name, " with ", settings), plain, fast)
			}
		}
		for _, twin := range queries.OfKind(queries.Twin) {
			if !stoodIn[twin.Name] {
				t.Errorf("%s never gave a row in place of its plain form", twin.Name)
			}
		}
	})
}

// weighedRows is comparableRows for a view in which, if it has the column, one row may stand for n that are alike.
func weighedRows(view string, columns []string) string {
	if !slices.Contains(columns, "n") {
		return comparableRows(view, columns)
	}
	others := strings.Join(slices.DeleteFunc(slices.Clone(columns), func(column string) bool { return column == "n" }), ", ")
	return comparableRows(fmt.Sprintf("(SELECT %s, sum(n) AS n FROM %s GROUP BY %[1]s)", others, view), columns)
}
