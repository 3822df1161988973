package cli

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/rules"
)

type rulesCleanCmd struct {
	Apply      bool     `help:"Delete, and commit. Without it, nothing changes."`
	Vault      pathFlag `placeholder:"DIR" help:"Where the notes of extract rules go (default: docs/extracted in the repository)."`
	ApprovedBy string   `placeholder:"NAME" help:"The person who has agreed: to the files that --served names, or else to the due files of tier confirm."`
	Served     []string `sep:"none" placeholder:"PATH" help:"A delete-once-served file that has served, or a glob of them. Repeatable."`
}

func (c *rulesCleanCmd) cleaning(a *app) (cleaning rules.Cleaning, err error) {
	if cleaning.Approver = strings.TrimSpace(c.ApprovedBy); c.Apply && len(c.Served) > 0 && cleaning.Approver == "" {
		return cleaning, usageErrorf("only a person can say that a file has served; add --approved-by NAME")
	}
	for _, served := range c.Served {
		cleaning.Served = append(cleaning.Served, pathglob.Glob(path.Clean(filepath.ToSlash(served))))
	}
	if a.console.IsInteractive() {
		cleaning.Person = person()
	}
	cleaning.Vault = string(c.Vault)
	cleaning.Distiller, err = a.model(cmp.Or(a.Model, a.JudgeModel))
	return cleaning, err
}

func (c *rulesCleanCmd) Run(ctx context.Context, a *app, parent *rulesCmd, parsed *kong.Context) error {
	cleaning, err := c.cleaning(a)
	if err != nil {
		return err
	}
	if now := time.Now(); a.now.After(now) && !isTyped(parsed, "now") {
		a.console.Warnf("CALIB_NOW or the configuration sets the clock ahead, which must not make files due; cleaning goes by the real time")
		a.now = now
	}
	if !c.Apply {
		return parent.within(ctx, a, a.openMemory, func(w *rules.Workspace) error {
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
	return parent.within(ctx, a, a.create, func(w *rules.Workspace) error {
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
		if fates.NeedAPerson() {
			a.console.Notef("Some files need a person's word. Run this at a terminal, or give --approved-by NAME and --served PATH.")
		}
		return errors.Join(err, fates.Failures())
	})
}

func (a *app) showFates(fates rules.Fates) error {
	return a.show(fates.Table(), "No file is due. `calib rules check` shows each file's rule.")
}
