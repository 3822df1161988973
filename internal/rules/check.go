package rules

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/git/gitlog"
	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules/rulebook"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Standing is a file under its rule.
type Standing struct {
	Path       string
	Glob       pathglob.Glob
	Lifetime   rulebook.Lifetime
	Tier       *rulebook.Tier
	State      string
	LastCommit *string
	Layer      string
	Extracts   bool
}

// States of a file that clean acts on, as rule_check names them.
const (
	stateDue         = "due"
	stateUntilServed = "until served"
)

// Check lists each file's rule and whether it is due. Without all, files that have no rule are left out.
func (w *Workspace) Check(ctx context.Context, all bool) (render.Table, error) {
	if err := cmp.Or(w.warnOfVoided(ctx, func(v voidRule) bool { return !v.IsOptOut }), w.dateTemporaryFiles(ctx)); err != nil {
		return render.Table{}, err
	}
	return w.env.DB.Table(ctx, queries.SQL("rule_check"), sql.Named("all", all))
}

func (w *Workspace) standings(ctx context.Context) ([]Standing, error) {
	if err := w.dateTemporaryFiles(ctx); err != nil {
		return nil, err
	}
	return store.Select[Standing](ctx, w.env.DB, queries.SQL("rule_check"), sql.Named("all", false))
}

// dateTemporaryFiles walks the history only for the files whose age matters.
func (w *Workspace) dateTemporaryFiles(ctx context.Context) error {
	files, err := store.Select[string](ctx, w.env.DB,
		"SELECT path FROM governed_files JOIN book_rules ON book_rules.id = rule_id WHERE lifetime = ?", rulebook.Temporary)
	if err != nil {
		return err
	}
	commits, err := w.lastCommits(ctx, files)
	if err != nil {
		return err
	}
	type lastCommit struct {
		Path        string
		CommittedUs int64
	}
	var rows []lastCommit
	for file, commit := range commits {
		rows = append(rows, lastCommit{file, commit.Committed.UnixMicro()})
	}
	return store.Insert(ctx, w.env.DB, "last_commits", rows)
}

func (w *Workspace) lastCommits(ctx context.Context, files []string) (map[string]*gitlog.Commit, error) {
	return w.tree.LastCommits(ctx, slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !w.tree.IsTracked(file) }))
}

// Trespass is a deletion rule that matches a protected path.
type Trespass struct {
	Layer string
	Glob  pathglob.Glob
	Path  string
}

func (t Trespass) Error() string {
	return fmt.Sprintf("the %s rule %s would delete %s, which is protected; narrow it, or run `calib rules remove %s --why TEXT`",
		t.Layer, t.Glob, t.Path, render.ShellQuote(string(t.Glob)))
}

// Trespasses lists the rules in force that match a protected path.
func (w *Workspace) Trespasses(ctx context.Context) ([]Trespass, error) {
	return store.Select[Trespass](ctx, w.env.DB, queries.SQL("rules_on_protected"))
}
