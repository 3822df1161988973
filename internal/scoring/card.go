package scoring

import (
	"context"
	"maps"
	"slices"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// View says which forecasts to report on, and how to group them.
type View struct {
	By      string
	Filters store.Settings
	Detail  bool
}

// Apply makes the views select and group this way while work runs.
func (v View) Apply(ctx context.Context, db *store.DB, work func() error) error {
	settings := store.Settings{"group_by": v.By}
	maps.Copy(settings, v.Filters)
	return db.With(ctx, settings, work)
}

// WithTally lets the twins stand in while work reads scores, having counted the records once for them all.
func WithTally(ctx context.Context, db *store.DB, work func() error) error {
	return db.WithTwins(ctx, "records_tally", work)
}

// Card is the scorecard with its side notes.
type Card struct {
	View
	Scores, Exclusions render.Grid
	// Falsifications and Predicates cover every ledger whole, so a filtered card has neither.
	Falsifications, Predicates render.Grid
	Groups                     []Group
	Outcomes                   []Outcome
	// UsesEvidence is true if some verdict names its change.
	UsesEvidence bool
	// Gaps say what keeps the card from meaning much, and Unwatched how to cover verdicts that nobody checked.
	Gaps, Unwatched []string
}

// Group is a row of the scorecard.
type Group struct {
	Source, Name, Status       string
	N, Presumed, Unwatched     int
	Brier, BrierLow, BrierHigh float64
	MeanProbability, HitRate   float64
	Calibration                *string
}

// Statuses of a group that callers tell apart.
const (
	TooFew        = "too few"
	Miscalibrated = "miscalibrated"
	Unwatched     = "unwatched"
)

// IsJudged reports whether the group's score can be set against others'.
func (g Group) IsJudged() bool {
	return g.Status != TooFew && g.Status != Unwatched
}

// ReadCard reads the scorecard as the database stands.
func ReadCard(ctx context.Context, db *store.DB, view View) (Card, error) {
	card := Card{View: view}
	err := view.Apply(ctx, db, func() error { return card.read(ctx, db) })
	return card, err
}

func (c *Card) read(ctx context.Context, db *store.DB) (err error) {
	scores := "scorecard"
	if c.Detail {
		scores = "scorecard_detail"
	}
	if c.Scores, c.Groups, err = store.CollectAs[Group](ctx, db, queries.SQL(scores)); err != nil {
		return err
	}
	grids := map[string]*render.Grid{"exclusion_counts": &c.Exclusions}
	if len(c.Filters) == 0 {
		grids["falsifications_by_source"], grids["predicate_rates"] = &c.Falsifications, &c.Predicates
	}
	for name, grid := range grids {
		if *grid, err = db.Collect(ctx, queries.SQL(name)); err != nil {
			return err
		}
	}
	if c.UsesEvidence, err = Auto.UsesEvidence(ctx, db); err != nil {
		return err
	}
	return c.advise(ctx, db)
}

func (c *Card) advise(ctx context.Context, db *store.DB) (err error) {
	if c.Gaps, err = gaps(ctx, db, c.UsesEvidence); err != nil {
		return err
	}
	if len(c.Groups) == 0 {
		why, err := WhyEmpty(ctx, db)
		c.Gaps = slices.Insert(c.Gaps, 0, why)
		return err
	}
	if slices.ContainsFunc(c.Groups, func(group Group) bool { return group.Unwatched > 0 }) {
		c.Unwatched, err = unwatched(ctx, db)
	}
	return err
}

const roundingError = 1e-12

// Above returns the groups that have enough forecasts to judge and score worse than the limit.
func (c *Card) Above(limit float64) []Group {
	return slices.DeleteFunc(slices.Clone(c.Groups), func(group Group) bool { return group.Status == TooFew || group.Brier <= limit+roundingError })
}

// Bucket is one point of a reliability curve.
type Bucket struct {
	Source, Name                        string
	BucketLo, BucketHi, Predicted       float64
	Observed, ObservedLow, ObservedHigh float64
	N                                   int64
}

// Sources are where forecasts come from, in the order to show them.
var Sources = []string{"verdicts", "takes", "forecasts"}

// SourceTitles name the sources for people.
var SourceTitles = map[string]string{"verdicts": "Verdicts", "takes": "Takes", "forecasts": "Imported forecasts"}
