package cli

import (
	"context"
	"fmt"
	"os/user"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/takes"
)

type takesCmd struct {
	List       takesListCmd       `cmd:"" help:"List takes."`
	Add        takesAddCmd        `cmd:"" help:"Add a take."`
	Remove     takesRemoveCmd     `cmd:"" help:"Remove a take that was added or proposed here."`
	Propose    takesProposeCmd    `cmd:"" help:"Have a model extract takes from new and changed pages."`
	Classify   takesClassifyCmd   `cmd:"" help:"Give each take a falsifiability and a category, or set one take's by hand."`
	Duplicates takesDuplicatesCmd `cmd:"" help:"List the near-duplicates that --dedup drops."`
	Gate       takesGateCmd       `cmd:"" help:"Count the takes that can be graded, and why the others cannot."`
	Evidence   takesEvidenceCmd   `cmd:"" help:"Show what later pages say about a take."`
	Grade      takesGradeCmd      `cmd:"" help:"Have a model, or you, judge the takes that are ripe."`
	Resolve    takesResolveCmd    `cmd:"" help:"Say how a take turned out."`
	Score      takesScoreCmd      `cmd:"" help:"Print the scorecard by category or holder."`
	Profile    takesProfileCmd    `cmd:"" help:"Say in plain sentences where someone is right, wrong, early or late."`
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

// openTake opens the database and finds one take in it.
func (a *app) openTake(ctx context.Context, id string) (ingest.Env, takes.Candidate, error) {
	env, err := a.open(ctx)
	if err != nil {
		return env, takes.Candidate{}, err
	}
	take, err := findTake(ctx, env.DB, id)
	return env, take, err
}

// classFlags are a take's class, as a person gives it.
type classFlags struct {
	Falsifiability *float64 `type:"share" placeholder:"P" help:"1 is measurable and dated, 0.5 a direction only, 0 cannot be checked."`
	Category       *string  `enum:"${categories}" placeholder:"NAME" help:"One of ${categories}."`
}

// person names whoever is at the keyboard.
func person() string {
	if current, err := user.Current(); err == nil {
		return current.Username
	}
	return "a person"
}
