package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules"
	"github.com/calib/calib/internal/rules/rulebook"
	"github.com/calib/calib/internal/store"
)

type rulesCleanCmd struct {
	Apply      bool     `help:"Delete, and commit. Without it, nothing changes."`
	Vault      pathFlag `placeholder:"DIR" help:"Where the notes of extract rules go (default: docs/extracted in the repository)."`
	ApprovedBy string   `placeholder:"NAME" help:"The person who has agreed: to the files that --served names, or else to the due files of tier confirm."`
	Served     []string `sep:"none" placeholder:"PATH" help:"A delete-once-served file that has served, or a glob of them. Repeatable."`
}

func (*rulesCleanCmd) Help() string {
	return `Deletes only files that are committed and unmodified, so that git can restore them, and never a
protected one. Your staged work stays staged. On a terminal it asks about the files that need a person's word.

Examples:

    calib rules clean
    calib rules clean --apply --vault ~/notes
    calib rules clean --apply --approved-by dana --served HANDOFF-auth.md`
}

func (c *rulesCleanCmd) cleaning(a *app) (cleaning rules.Cleaning, err error) {
	if cleaning.Approver = strings.TrimSpace(c.ApprovedBy); len(c.Served) > 0 && cleaning.Approver == "" {
		return cleaning, usageErrorf("only a person can say that a file has served; add --approved-by NAME")
	}
	for _, served := range c.Served {
		cleaning.Served = append(cleaning.Served, rulebook.Glob(path.Clean(filepath.ToSlash(served))))
	}
	if a.console.IsInteractive() {
		cleaning.Person = person()
	}
	cleaning.Vault = string(c.Vault)
	cleaning.Distiller, err = a.model(cmp.Or(a.Model, a.JudgeModel))
	return cleaning, err
}

func (c *rulesCleanCmd) Run(ctx context.Context, a *app, parent *rulesCmd) error {
	cleaning, err := c.cleaning(a)
	if err != nil {
		return err
	}
	if !c.Apply {
		return parent.within(ctx, a.openMemory, func(w *rules.Workspace) error {
			fates, err := w.Plan(ctx, cleaning)
			err = cmp.Or(err, a.warnOfTrespasses(ctx, w))
			if err == nil {
				err = a.showFates(fates)
			}
			if err == nil && len(fates) > 0 {
				a.console.Notef("Nothing was deleted; --apply does that.")
			}
			return err
		})
	}
	return parent.within(ctx, a.create, func(w *rules.Workspace) error {
		fates, commit, err := w.Clean(ctx, cleaning)
		if fates == nil && err != nil {
			return err
		}
		if !a.isHushed() {
			err = errors.Join(err, a.showFates(fates))
		}
		if commit != "" {
			a.console.Notef("Committed as %.12s; `git revert %.12[1]s` brings the files back.", commit)
		}
		if slices.ContainsFunc(fates, func(f rules.Fate) bool { return f.Action == rules.ToAsk }) {
			a.console.Notef("Some files need a person's word. Run this at a terminal, or give --approved-by NAME and --served PATH.")
		}
		for _, fate := range fates {
			if fate.Action == rules.Failed {
				err = errors.Join(err, fmt.Errorf("%s stays: %s", fate.Path, fate.Reason))
			}
		}
		return err
	})
}

func (a *app) showFates(fates []rules.Fate) error {
	grid := render.Grid{Columns: []string{"path", "action", "glob", "lifetime", "extract", "reason", "note"}}
	for _, f := range fates {
		grid.Rows = append(grid.Rows, render.Row{f.Path, f.Action, string(f.Glob), string(f.Lifetime), f.Extracts,
			render.Nullable(store.Null(f.Reason)), render.Nullable(store.Null(f.Note))})
	}
	table := grid.Table().Showing("path", "action", "glob", "reason")
	table.Optional = []string{"reason", "note"}
	if slices.ContainsFunc(fates, func(f rules.Fate) bool { return f.Note != "" }) {
		table.Brief = append(table.Brief, "note")
	}
	return a.show(table, "No file is due. `calib rules check` shows each file's rule.")
}
