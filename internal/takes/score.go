package takes

import (
	"context"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// NoTakes tells a new user how to get some.
const NoTakes = "No takes are ingested. Run `calib ingest PATH` on a file of takes or a directory of pages, or add one with `calib takes add`."

// Advise says what keeps the takes' figures from meaning much.
func Advise(ctx context.Context, env ingest.Env) error {
	gate, err := store.One[struct{ Takes, Unclassified int }](ctx, env.DB, queries.SQL("take_gate"))
	switch {
	case err != nil:
		return err
	case gate.Takes == 0:
		env.Console.Notef(NoTakes)
	case gate.Unclassified > 0:
		env.Console.Notef("No falsifiability is known for %s, so the gate cannot tell predictions from opinions; run `calib takes classify`.",
			render.Count(gate.Unclassified, "take"))
	}
	orphans, err := store.Select[string](ctx, env.DB, queries.SQL("resolutions_orphaned"))
	if len(orphans) > 0 {
		env.Console.Notef("Not counted: %s made here, such as that of %s, whose take has since been renamed, renumbered, reworded or deleted.",
			render.Count(len(orphans), "resolution"), orphans[0])
	}
	return err
}

// Score is the scorecard by category, holder or all.
func Score(ctx context.Context, db *store.DB, by string) (scores render.Grid, err error) {
	err = groupedBy(ctx, db, by, func() (err error) {
		scores, err = db.Collect(ctx, queries.SQL("take_scorecard"))
		return err
	})
	return scores, err
}

// ScoreNotes returns what a person should read beside the scorecard.
func ScoreNotes(ctx context.Context, db *store.DB) (timing render.Grid, cautions []string, err error) {
	err = groupedBy(ctx, db, "all", func() (err error) {
		if timing, err = db.Collect(ctx, queries.SQL("take_timing")); err == nil {
			cautions, err = store.Select[string](ctx, db, queries.SQL("take_cautions"))
		}
		return err
	})
	return timing, cautions, err
}

func groupedBy(ctx context.Context, db *store.DB, by string, work func() error) error {
	return db.With(ctx, store.Settings{"group_takes_by": by}, work)
}
