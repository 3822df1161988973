package cli

import (
	"context"
	"fmt"
	"os/user"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes"
	"github.com/calib/calib/internal/timestamp"
	"github.com/calib/calib/queries"
)

type takesCmd struct {
	List       takesListCmd       `cmd:"" help:"List takes."`
	Add        takesAddCmd        `cmd:"" help:"Add a take."`
	Propose    takesProposeCmd    `cmd:"" help:"Have a model extract takes from new and changed pages."`
	Classify   takesClassifyCmd   `cmd:"" help:"Give each take a falsifiability and a category."`
	Duplicates takesDuplicatesCmd `cmd:"" help:"List the near-duplicates that --dedup drops."`
	Gate       takesGateCmd       `cmd:"" help:"Count the takes that can be graded, and why the others cannot."`
	Evidence   takesEvidenceCmd   `cmd:"" help:"Show what later pages say about a take."`
	Grade      takesGradeCmd      `cmd:"" help:"Have a model, or you, judge the takes that are ripe."`
	Resolve    takesResolveCmd    `cmd:"" help:"Say how a take turned out."`
	Score      takesScoreCmd      `cmd:"" help:"Print the scorecard by category or holder."`
	Profile    takesProfileCmd    `cmd:"" help:"Say in plain sentences where someone is right, wrong, early or late."`
}

func (*takesCmd) Help() string {
	return `A take is one claim that someone holds with a stated confidence.

Examples:

    calib ingest ~/brain && calib takes classify && calib takes gate
    calib takes grade --judge-model 'claude -p' --apply
    calib takes profile --holder people/mira`
}

// holders is the filter that the takes commands share.
type holders struct {
	Holder []string `sep:"none" placeholder:"NAME" help:"Only this holder's takes, such as people/mira. Repeatable."`
}

// read runs work on one state of the database, seeing only these holders' takes.
func (h holders) read(ctx context.Context, a *app, work func(*store.DB) error) error {
	return a.read(ctx, func(db *store.DB) error {
		return db.With(ctx, filters{Forecaster: h.Holder}.settings(), func() error { return work(db) })
	})
}

const noTakes = "No takes are ingested. Run `calib ingest PATH` on a file of takes or a directory of pages, or add one with `calib takes add`."

// adviseOnTakes says what keeps the takes' figures from meaning much.
func (a *app) adviseOnTakes(ctx context.Context, db *store.DB) error {
	gate, err := store.One[struct{ Takes, Unclassified int }](ctx, db, "SELECT * FROM take_gate")
	switch {
	case err != nil:
	case gate.Takes == 0:
		a.console.Notef(noTakes)
	case gate.Unclassified > 0:
		a.console.Notef("No falsifiability is known for %s, so the gate cannot tell predictions from opinions; run `calib takes classify`.",
			render.Count(gate.Unclassified, "take"))
	}
	if err != nil {
		return err
	}
	orphans, err := store.Select[string](ctx, db, queries.SQL("resolutions_orphaned"))
	if len(orphans) > 0 {
		a.console.Notef("Not counted: %s made here, such as that of %s, whose take has since been renamed, renumbered, reworded or deleted.",
			render.Count(len(orphans), "resolution"), orphans[0])
	}
	return err
}

// findTake returns the take that an id or a unique prefix names.
func findTake(ctx context.Context, db *store.DB, id string) (takes.Candidate, error) {
	record, err := catalog.Find(ctx, db, id)
	if err == nil && record.Explainer != takes.Subject.Explainer {
		err = fmt.Errorf("%s is a verdict, not a take; use `calib attribute`", record.Label)
	}
	if err != nil {
		return takes.Candidate{}, err
	}
	return takes.Find(ctx, db, record.Key)
}

// day is a date or a month given as a flag.
type day struct{ text *string }

func (d *day) UnmarshalText(text []byte) error {
	date, err := timestamp.ParseDate(string(text), timestamp.Unknown)
	d.text = new(date.String())
	return err
}

// person names whoever is at the keyboard.
func person() string {
	if current, err := user.Current(); err == nil {
		return current.Username
	}
	return "a person"
}
