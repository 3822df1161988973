package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
)

// histories picks the repositories that a report from git alone is about.
type histories struct {
	Repo []string `group:"filter" sep:"none" placeholder:"NAME" help:"Only this ingested repository. Repeatable."`
}

// followUp picks the changes, and how long each is given to fail.
type followUp struct {
	histories
	Since period `group:"filter" placeholder:"DATE" help:"Merged in or after this month or day, or this long ago, as in 90d."`
	Until period `group:"filter" placeholder:"DATE" help:"Merged in or before this month or day, or this long ago."`
	settling
}

type settling struct {
	Within days `placeholder:"DAYS" help:"How long every change is given to fail (default: 30)."`
}

func (s settling) apply(settings store.Settings) store.Settings {
	if s.Within > 0 {
		settings["within_days"] = int(s.Within)
	}
	return settings
}

func (f followUp) settings() store.Settings {
	return f.apply(filters{Repo: f.Repo, Since: f.Since, Until: f.Until}.settings())
}

// checkPeriod follows parsing, since a period such as 90d needs the clock.
func (f followUp) checkPeriod() error {
	if !f.Until.end.IsZero() && !f.Since.start.Before(f.Until.end) {
		return usageErrorf("--since lies after --until, so no change is selected; swap them")
	}
	return nil
}

func (f followUp) read(ctx context.Context, a *app, settings store.Settings, work func(*store.DB, []history.Coverage) error) error {
	if err := f.checkPeriod(); err != nil {
		return err
	}
	return f.histories.read(ctx, a, settings, work)
}

// days is a flag of whole days, such as 30 or 30d.
type days int

func (d *days) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(strings.TrimSuffix(string(text), "d"))
	if *d = days(n); err != nil || n < 1 || n > mostLookbackDays {
		return fmt.Errorf("%q is not a number of days, such as 30", text)
	}
	return nil
}

// rate is a flag between 0 and 1, such as 5% or 0.05.
type rate float64

func (r *rate) UnmarshalText(text []byte) error {
	number, isPercent := strings.CutSuffix(string(text), "%")
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if isPercent {
		value /= 100
	}
	if *r = rate(value); err != nil || !isProbability(value) {
		return fmt.Errorf("%q is not a rate; write it as 5%% or as 0.05", text)
	}
	return nil
}

// openHistory makes sure that the run has a repository: those that are ingested or else, in memory, the working directory's.
func (a *app) openHistory(ctx context.Context) error {
	known, err := a.known(ctx)
	if err != nil {
		return err
	}
	here, isInRepo := catalog.HereIfUnknown(known)
	switch hasRepo := catalog.HasRepo(known); {
	case hasRepo && isInRepo:
		a.console.Notef("%s is not ingested, so this is about the repositories that are; `calib ingest %s` adds it.", here.Path, render.ShellQuote(here.Path))
	case isInRepo:
		a.console.Notef("No repository is ingested, so %s is read in memory; after `calib ingest`, later runs read only what is new.", here.Path)
		return a.glance(ctx, append(catalog.Beside(known), here), false)
	case !hasRepo:
		return errors.New("no repository is ingested, and this directory is in none; run `calib ingest PATH`")
	}
	return nil
}

// glanceIfEmpty reads the working directory's repository in memory if nothing at all is ingested.
func (a *app) glanceIfEmpty(ctx context.Context) error {
	known, err := a.known(ctx)
	if _, isInRepo := catalog.WorkTree(); err != nil || len(known) > 0 || !isInRepo || a.db != nil {
		return err
	}
	return a.openHistory(ctx)
}

// read runs work on the selected repositories, and gives it what their figures rest on.
func (h histories) read(ctx context.Context, a *app, settings store.Settings, work func(*store.DB, []history.Coverage) error) error {
	if err := a.openHistory(ctx); err != nil {
		return err
	}
	all := filters{Repo: h.Repo}.settings()
	maps.Copy(all, settings)
	return a.read(ctx, func(db *store.DB) error {
		if err := db.Set(ctx, all); err != nil {
			return err
		}
		return history.Steadily(ctx, db, func() error {
			coverage, err := history.ReadCoverage(ctx, db)
			if err != nil {
				return err
			} else if len(coverage) == 0 {
				return fmt.Errorf("no ingested repository is named %s; `calib status` lists them", strings.Join(h.Repo, " or "))
			}
			return work(db, coverage)
		})
	})
}

// writeCoverage says what the figures rest on: under the table for a person, and beside a machine format.
func (a *app) writeCoverage(p *page, coverage []history.Coverage, more ...string) {
	for _, repo := range coverage {
		a.writeCautions(p, append([]string{repo.Basis()}, repo.Gaps()...))
	}
	a.writeCautions(p, more)
}

func (a *app) adviseOnTracing(ctx context.Context, db *store.DB) error {
	paths, err := history.Untraced(ctx, db)
	for _, path := range paths {
		a.console.Notef("Only what messages name is evidence until the repairs' lines are traced; run `calib ingest %s --blame`.", render.ShellQuote(path))
	}
	return err
}
