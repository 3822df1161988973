package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules/rulebook"
)

// Cleaning says what may be deleted, and where its substance goes.
type Cleaning struct {
	// Approver says that Served have served or, if none is named, agrees to the due files of tier confirm.
	Approver string
	Served   []pathglob.Glob
	// Person, if set, is at the terminal and is asked about the rest.
	Person string
	// Vault is the directory for notes. Empty means docs/extracted in the repository.
	Vault     string
	Distiller *model.Model
}

// Plan says what cleaning would do, and changes nothing.
func (w *Workspace) Plan(ctx context.Context, c Cleaning) (fates Fates, err error) {
	standings, err := w.standings(ctx)
	if err != nil {
		return nil, err
	}
	isModified, err := w.git().modified(ctx)
	if errors.Is(err, errNoGit) {
		return nil, fmt.Errorf("%w, and cleaning needs it; install it", err)
	} else if err != nil {
		return nil, err
	}
	instructions, err := w.readInstructions(ctx)
	if err != nil {
		return nil, err
	}
	standings = slices.DeleteFunc(standings, func(s Standing) bool { return s.State != stateDue && s.State != stateUntilServed })
	paths := make([]string, len(standings))
	for i, s := range standings {
		paths[i] = s.Path
	}
	isUnrestorable, err := w.git().unrestorable(ctx, paths)
	if err != nil {
		return nil, err
	}
	unused := slices.Clone(c.Served)
	for _, s := range standings {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		isServed := func(glob pathglob.Glob) bool {
			return s.State == stateUntilServed && (glob.Matches(s.Path) || string(glob) == s.Path)
		}
		fate := Fate{Standing: s, Action: ToDelete}
		// A rule of the project's own has weighed what its folders are for, but not an order to keep one.
		if line, isNamed := instructions.on(s.Path); isNamed && (line.isPlea || s.Layer != projectLayer) {
			fate.warning = line.String()
		}
		switch {
		case isModified[s.Path]:
			fate.Action, fate.Reason = ToStay, "it has changes that are not committed"
		case isUnrestorable[s.Path]:
			fate.Action, fate.Reason = ToStay, "a git filter strips part of it on commit, so git could not give it back"
		case *s.Tier == rulebook.Auto && fate.warning == "":
		case c.Approver != "" && (s.State == stateDue && len(c.Served) == 0 || slices.ContainsFunc(c.Served, isServed)):
			fate.approver = c.Approver
		case s.State == stateDue:
			fate.Action, fate.Reason = ToAsk, cmp.Or(fate.warning, "its tier is confirm")
		default:
			fate.Action, fate.Reason = ToAsk, cmp.Or(fate.warning, "a person must say that it has served")
		}
		fates, unused = append(fates, fate), slices.DeleteFunc(unused, isServed)
	}
	if len(unused) > 0 {
		return nil, fmt.Errorf("--served %s names no committed file under a delete-once-served rule; give its path from the root, as `calib rules check` does", unused[0])
	}
	return fates, w.findLinks(ctx, fates)
}

// findLinks notes, for each file that may go, which of the remaining files name it.
func (w *Workspace) findLinks(ctx context.Context, fates Fates) error {
	var wanted targets
	var going []string
	fatesOf := map[string][]*Fate{}
	for i := range fates {
		if fate := &fates[i]; fate.Action != ToStay {
			unit := unitsOf(fate.Glob, fate.Path)[0]
			wanted.add(unit, fate.Glob)
			fatesOf[unit] = append(fatesOf[unit], fate)
			if fate.Action == ToDelete || fate.State == stateDue { // files that are due under one rule go together
				going = append(going, fate.Path)
			}
		}
	}
	references, err := w.searchFor(ctx, wanted, going)
	for _, r := range references {
		for _, fate := range fatesOf[r.To] {
			fate.LinkedFrom = append(fate.LinkedFrom, r.From)
		}
	}
	return err
}

// Clean deletes the files that may go, in one commit, and returns what became of each.
func (w *Workspace) Clean(ctx context.Context, c Cleaning) (fates Fates, commit string, err error) {
	if operation := w.tree.OperationInProgress(); operation != "" {
		return nil, "", fmt.Errorf("git is in the middle of a %s, so nothing was deleted; finish it first", operation)
	}
	if doubt := w.doubt(); doubt != "" {
		return nil, "", fmt.Errorf("%s. Nothing is deleted until that is mended", doubt)
	}
	if fates, err = w.Plan(ctx, c); err != nil {
		return nil, "", err
	}
	if c.Person != "" {
		if err := w.confirm(ctx, fates, c.Person); err != nil {
			return nil, "", err
		}
	}
	change := change{base: w.tree.Commit.Hash.String(), writes: map[string][]byte{}}
	if err := w.extract(ctx, c, fates, &change); err != nil {
		return nil, "", err
	}
	var acts []act
	for _, fate := range fates {
		if fate.Action == ToDelete {
			change.deletions = append(change.deletions, fate.Path)
			acts = append(acts, newAct(roleCleaner, cmp.Or(fate.approver, "tier auto"), "delete", rulebook.Rule{Glob: fate.Glob, Lifetime: fate.Lifetime, Why: fate.Path}))
		}
	}
	if len(change.deletions) == 0 {
		return fates, "", nil
	}
	if commit, err = w.git().commit(ctx, change, commitMessage(fates)); commit == "" {
		return nil, "", err
	}
	for i := range fates {
		if fates[i].Action == ToDelete {
			fates[i].Action = Deleted
		}
	}
	return fates, commit, errors.Join(err, w.record(context.WithoutCancel(ctx), "", acts))
}

func commitMessage(fates []Fate) string {
	byRule, total := map[string]int{}, 0
	for _, fate := range fates {
		if fate.Action == ToDelete {
			byRule[fmt.Sprintf("%s (%s)", fate.Glob, fate.Lifetime)]++
			total++
		}
	}
	message := fmt.Sprintf("Delete %s by lifecycle rules\n\n", render.Count(total, "file"))
	for _, rule := range slices.Sorted(maps.Keys(byRule)) {
		message += fmt.Sprintf("- %s: %s\n", rule, render.Count(byRule[rule], "file"))
	}
	return message
}
