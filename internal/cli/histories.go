package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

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

func (h histories) settings() store.Settings { return filters{Repo: h.Repo}.settings() }

// readHistories runs work on the selected repositories, and gives it what their figures rest on.
func readHistories(ctx context.Context, a *app, settings store.Settings, work func(*store.DB, history.Coverage) error) error {
	if err := a.openHistory(ctx); err != nil {
		return err
	}
	return a.read(ctx, func(db *store.DB) error {
		if err := cmp.Or(db.Set(ctx, settings), a.warnIfElsewhere(ctx)); err != nil {
			return err
		}
		coverage, err := history.ReadCoverage(ctx, db)
		if err != nil {
			return err
		} else if len(coverage) == 0 {
			return fmt.Errorf("no ingested repository is named %s; `calib status` lists them", strings.Join(a.namedRepos, " or "))
		}
		return work(db, coverage)
	})
}

// writeCoverage says what the figures rest on: under the table for a person, and beside a machine format.
func (a *app) writeCoverage(p *page, coverage history.Coverage, more ...string) {
	a.writeCautions(p, slices.Concat([]string{coverage.Basis()}, coverage.Gaps(), more))
}

func (a *app) adviseOnTracing(ctx context.Context, db *store.DB) error {
	paths, err := history.Untraced(ctx, db)
	for i, path := range paths {
		paths[i] = render.ShellQuote(path)
	}
	if len(paths) > 0 {
		a.console.Notef("Only what messages name is evidence until the repairs' lines are traced; run `calib ingest %s --blame`.", strings.Join(paths, " "))
	}
	return err
}
