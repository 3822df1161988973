package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/calib/calib/internal/model"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules/rulebook"
)

// Cleaning says what may be deleted, and where its substance goes.
type Cleaning struct {
	// Approver says that Served have served or, if none is named, agrees to the due files of tier confirm.
	Approver string
	Served   []rulebook.Glob
	// Person, if set, is at the terminal and is asked about the rest.
	Person string
	// Vault is the directory for notes. Empty means docs/extracted in the repository.
	Vault     string
	Distiller *model.Model
}

// Fate is what becomes of a file that is due, or that waits to be called served.
type Fate struct {
	Standing
	Action string
	// Reason says why the file stays, or who must be asked.
	Reason string
	// Note is where its substance was saved.
	Note string

	approver string
}

// What can become of a file.
const (
	ToDelete = "delete"
	ToAsk    = "ask"
	ToStay   = "stay"
	Deleted  = "deleted"
	// Failed is a file that stays because its note or its pointer could not be written.
	Failed = "failed"
)

// Plan says what cleaning would do, and changes nothing.
func (w *Workspace) Plan(ctx context.Context, c Cleaning) (fates []Fate, err error) {
	standings, err := w.standings(ctx)
	if err != nil {
		return nil, err
	}
	isModified, err := w.git().modified(ctx)
	if err != nil {
		return nil, err
	}
	unused := slices.Clone(c.Served)
	for _, s := range standings {
		if s.State != stateDue && s.State != stateUntilServed {
			continue
		}
		isServed := func(glob rulebook.Glob) bool {
			return s.State == stateUntilServed && (glob.Matches(s.Path) || string(glob) == s.Path)
		}
		fate := Fate{Standing: s, Action: ToDelete}
		switch {
		case isModified[s.Path]:
			fate.Action, fate.Reason = ToStay, "it has changes that are not committed"
		case *s.Tier == rulebook.Auto:
		case c.Approver != "" && (s.State == stateDue && len(c.Served) == 0 || slices.ContainsFunc(c.Served, isServed)):
			fate.approver = c.Approver
		case s.State == stateDue:
			fate.Action, fate.Reason = ToAsk, "its tier is confirm"
		default:
			fate.Action, fate.Reason = ToAsk, "a person must say that it has served"
		}
		fates, unused = append(fates, fate), slices.DeleteFunc(unused, isServed)
	}
	if len(unused) > 0 {
		return nil, fmt.Errorf("--served %s names no committed file under a delete-once-served rule; give its path from the root, as `calib rules check` does", unused[0])
	}
	return fates, nil
}

// Clean deletes the files that may go, in one commit, and returns what became of each.
func (w *Workspace) Clean(ctx context.Context, c Cleaning) (fates []Fate, commit string, err error) {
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

// confirm asks once for each temporary rule, and once for each file that may have served.
func (w *Workspace) confirm(ctx context.Context, fates []Fate, person string) error {
	c, answers := w.env.Console, map[string]bool{}
	for i := range fates {
		fate := &fates[i]
		if fate.Action != ToAsk {
			continue
		}
		question := fmt.Sprintf("Has %s served its purpose? Delete it?", fate.Path)
		var paths []string
		if fate.State == stateDue {
			question = fmt.Sprintf("Delete these files, which are due under %s?", fate.Glob)
		}
		isAgreed, isAsked := answers[question]
		if !isAsked {
			for _, other := range fates[i:] {
				if other.Action == ToAsk && other.State == stateDue && other.Glob == fate.Glob {
					paths = append(paths, indent+render.Escape(other.Path))
				}
			}
			if total := len(paths); total > sampleSize {
				paths = append(spread(paths, sampleSize), fmt.Sprintf("%sand %d more, which `calib rules clean` lists", indent, total-sampleSize))
			}
			c.Show(strings.Join(append([]string{""}, paths...), "\n"))
			var err error
			if isAgreed, err = c.Confirm(ctx, question); err != nil {
				return err
			}
			answers[question] = isAgreed
		}
		if fate.Action, fate.Reason = ToStay, "you said no"; isAgreed {
			fate.Action, fate.Reason, fate.approver = ToDelete, "", person
		}
	}
	return nil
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
