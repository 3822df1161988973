package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// histories picks the repositories that a report from git alone is about.
type histories struct {
	Repo []string `sep:"none" placeholder:"NAME" help:"Only this ingested repository. Repeatable."`
}

// read runs work on the ingested repositories or, if there are none, on the working directory's, read into memory.
func (h histories) read(ctx context.Context, a *app, work func(*store.DB) error) error {
	known, err := a.known(ctx)
	if err != nil {
		return err
	}
	root, isInRepo := catalog.WorkTree()
	if !slices.ContainsFunc(known, func(source ingest.Source) bool { return source.Kind == "repo" }) {
		if !isInRepo {
			return errors.New("no repository is ingested, and this directory is in none; run `calib ingest PATH --blame`")
		}
		a.console.Notef("No repository is ingested, so %s is read in memory; `calib ingest --blame` would remember it.", root)
		err = a.glance(ctx, []catalog.Target{{Kind: "repo", Path: root, IsNamed: true, Options: ingest.Given(&history.Options{Blame: new(true)})}}, false)
	}
	if err != nil {
		return err
	}
	return a.read(ctx, func(db *store.DB) error {
		if err := db.Set(ctx, filters{Repo: h.Repo}.settings()); err != nil {
			return err
		}
		if isAny, err := store.One[bool](ctx, db, "SELECT EXISTS (SELECT 1 FROM selected_repos)"); err != nil || !isAny {
			return cmp.Or(err, fmt.Errorf("no ingested repository is named %s; `calib status` lists them", strings.Join(h.Repo, " or ")))
		}
		return cmp.Or(work(db), a.adviseOnTracing(ctx, db))
	})
}

func (a *app) adviseOnTracing(ctx context.Context, db *store.DB) error {
	return store.Each(ctx, db, func(path string) error {
		a.console.Notef("Only reverts and Fixes: trailers are evidence until the fixes' lines are traced; run `calib ingest %s --blame`.", render.ShellQuote(path))
		return nil
	}, queries.SQL("repos_untraced"))
}

type culpritsCmd struct {
	histories
	Audit bool `help:"Measure each rule against the history's own Fixes: trailers."`
}

func (*culpritsCmd) Help() string {
	return `The strongest evidence decides: a revert, a "Fixes: SHA" trailer, the lines that the fix changes
(blame), or those around what it adds (context). Lines need "calib ingest --blame".

Examples:

    calib ingest --blame && calib culprits
    calib culprits --audit`
}

func (c *culpritsCmd) Run(ctx context.Context, a *app) error {
	return c.read(ctx, a, func(db *store.DB) error {
		if c.Audit {
			return a.list(ctx, listing{
				query:    queries.SQL("culprit_audit"),
				whyEmpty: "No commit has a \"Fixes: SHA\" trailer that names a commit, so there is nothing to measure the rules against.",
			})
		}
		culprits, err := db.Collect(ctx, queries.SQL("culprits"))
		if err != nil {
			return err
		}
		table := culprits.Table().Showing("fix", "culprit", "evidence", "days", "fix_subject")
		if table.Optional = []string{"culprit", "days", "reason"}; len(culprits.Where("evidence", "unknown").Rows) > 0 {
			table.Brief = append(table.Brief, "reason")
		}
		return a.show(table, "No fixes or reverts were found. If your team marks fixes its own way, run `calib ingest PATH --fix-pattern REGEX`.")
	})
}
