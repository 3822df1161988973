package takes

import (
	"context"
	"database/sql"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Candidate is a take that could be graded.
type Candidate struct {
	Identity
	Holder             string
	SinceDate, DueDate *string
	ResolvedQuality    *string
	IsPrivate          bool
}

// Find returns the take with the given event id.
func Find(ctx context.Context, db *store.DB, eventID int64) (Candidate, error) {
	return store.One[Candidate](ctx, db, "SELECT * FROM take_standings WHERE take_id = ?", eventID)
}

// Ripeness overrides the settings that say which takes are ripe for grading.
type Ripeness struct {
	MinWeight    *float64
	MinAgeMonths *uint
}

// Candidates lists the ripe takes, oldest first. If there are none, it says what would make one ripe.
func (r Ripeness) Candidates(ctx context.Context, env ingest.Env) (found []Candidate, err error) {
	settings := store.Settings{}
	if r.MinWeight != nil {
		settings["ripe_weight"], settings["ripe_stated_weight"] = *r.MinWeight, *r.MinWeight
	}
	if r.MinAgeMonths != nil {
		settings["ripe_months"] = *r.MinAgeMonths
	}
	err = env.DB.With(ctx, settings, func() error {
		if err := noteRestatements(ctx, env); err != nil {
			return err
		}
		if found, err = store.Select[Candidate](ctx, env.DB, queries.SQL("grading_candidates")); err != nil || len(found) > 0 {
			return err
		}
		used, err := store.One[struct {
			RipeWeight float64
			RipeMonths int
		}](ctx, env.DB, queries.SQL("settings"))
		orBet := ""
		if r.MinWeight == nil {
			orBet = "a bet or "
		}
		env.Console.Notef("No take is ripe: gradeable, pending, past any due date, %s old, and %sof weight %v or more. Lower --min-weight or --min-age-months, or name a take.",
			render.Count(used.RipeMonths, "month"), orBet, used.RipeWeight)
		return err
	})
	return found, err
}

func noteRestatements(ctx context.Context, env ingest.Env) error {
	type pages struct{ PageSlug, ResultsSlug string }
	return store.Each(ctx, env.DB, func(p pages) error {
		env.Console.Notef("%s lists the bets of %s again, with their results, so each is graded on only one of the two.", p.ResultsSlug, p.PageSlug)
		return nil
	}, "SELECT DISTINCT page_slug, results_slug FROM restated_takes")
}

// Filter narrows the list of takes.
type Filter struct {
	Page      string `placeholder:"PREFIX" help:"Only pages whose slug starts so."`
	Category  string `placeholder:"NAME" help:"Only this category."`
	Gradeable bool   `help:"Only takes that pass the gate."`
	Pending   bool   `help:"Only takes with no resolution."`
}

// Arguments are the filter as the query takes_list wants it.
func (f Filter) Arguments() []any {
	return []any{sql.Named("page", f.Page), sql.Named("category", f.Category), sql.Named("gradeable", f.Gradeable), sql.Named("pending", f.Pending)}
}
