// Package report lays out all that calib has found, for a reader who has no calib: as one HTML page, which needs no script
// and no network, or as a digest in Markdown.
package report

import (
	"context"
	"time"

	"github.com/calib/calib/internal/check"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/passes"
	"github.com/calib/calib/internal/reviews"
	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
)

// Page is what the report shows. A part with no data is empty, and is left out.
type Page struct {
	AsOf time.Time
	// Selection describes the filters, if any were given.
	Selection string
	// Advice says why the page is empty, or what keeps its scores from meaning much.
	Advice []string

	Reviews  reviews.Report
	Coverage history.Coverage
	// Repos have a settled change. The busiest come first.
	Repos []Repo
	// Total is that of several repositories, and Backtest that of more than a few.
	Total    *Failures
	Backtest check.Backtest
	Failed   []FailedChange
	// OtherRepairs came in the days that were asked for, but make no new failure.
	OtherRepairs []history.FailedChange

	Sources   []Source
	Passes    passes.Report
	Falsified []Falsified
	LeftOut   []LeftOut

	Settings settings
	// walkbackSupport says how far evidence bears walkback out.
	walkbackSupport string
	reviewNotes     []string
}

// settings are those of the run that the page puts into words.
type settings struct {
	Attribution                 scoring.Rule
	WithinDays, FewestForecasts int
	MaxFailure                  float64
	RepairedSinceUs             *int64
}

// Read gathers the page from the database as the last scoring left it.
func Read(ctx context.Context, db *store.DB, filters store.Settings) (page Page, err error) {
	if page.Settings, err = store.One[settings](ctx, db, "SELECT * FROM settings"); err != nil {
		return page, err
	}
	if err := db.With(ctx, filters, func() error { return page.readHistory(ctx, db, filters) }); err != nil {
		return page, err
	}
	err = scoring.WithTally(ctx, db, func() error {
		return scoring.View{By: "source", Filters: filters}.Apply(ctx, db, func() error {
			if err := page.readSources(ctx, db); err != nil {
				return err
			}
			return page.readSideNotes(ctx, db, filters)
		})
	})
	// The filters cannot select among passes.
	if err == nil && len(filters) == 0 {
		page.Passes, err = passes.ReadReport(ctx, db)
	}
	return page, err
}
