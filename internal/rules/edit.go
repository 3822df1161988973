package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/rules/rulebook"
)

const rulebookRole = "a rulebook"

// write is the only way in which a rulebook changes on disk. It refuses to put forward a rule that
// would delete a protected path; one that was there before does not bar other changes, such as its removal.
func (w *Workspace) write(ctx context.Context, book *rulebook.Book, putForward []rulebook.Rule) (isChanged bool, err error) {
	if err := cmp.Or(w.env.MayWrite(ctx, book.Path, rulebookRole), w.vet(ctx, book, putForward)); err != nil {
		return false, err
	}
	if onDisk, err := rulebook.Read(book.Path); err != nil {
		return false, err
	} else if onDisk.Text != book.Text {
		return false, fmt.Errorf("%s changed while calib was working, so it was not written; run the command again", book.Path)
	}
	return book.Write()
}

func (w *Workspace) vet(ctx context.Context, book *rulebook.Book, rules []rulebook.Rule) error {
	for _, rule := range rules {
		reach, err := w.reach(ctx, rule.Glob, "")
		if err != nil {
			return err
		}
		if rule.Deletes() && reach.Protected != nil {
			return fmt.Errorf("%s was not written: the rule %s would delete %s, which is protected; narrow the rule, or do without it",
				book.Path, rule.Glob, *reach.Protected)
		}
	}
	return nil
}

// Format rewrites a rulebook canonically, and reports whether that changed it.
func (w *Workspace) Format(ctx context.Context, book *rulebook.Book) (isChanged bool, err error) {
	if book.Text == "" {
		return false, fmt.Errorf("there is no %s; `calib rules calibrate` proposes the first rules", book.Path)
	}
	return w.write(ctx, book, book.Rules)
}

// Entry is a rule or a rejection.
type Entry struct {
	Glob        pathglob.Glob
	Lifetime    rulebook.Lifetime
	IsRejection bool
}

// Kind is "rule" or "rejection".
func (e Entry) Kind() string {
	if e.IsRejection {
		return "rejection"
	}
	return "rule"
}

func (e Entry) String() string {
	return strings.TrimSpace(string(e.Lifetime)+" "+e.Kind()) + " on " + string(e.Glob)
}

// ErrAmbiguous marks a glob that has both a rule and a rejection.
var ErrAmbiguous = errors.New("has both a rule and a rejection; give --only rule or --only rejection")

// Entries lists what a rulebook holds on a glob, which must be of one kind. kind, if set, picks it.
func Entries(book *rulebook.Book, glob pathglob.Glob, kind string) (entries []Entry, err error) {
	for _, rule := range book.Rules {
		entries = append(entries, Entry{rule.Glob, rule.Lifetime, false})
	}
	for _, rejection := range book.Rejected {
		entries = append(entries, Entry{rejection.Glob, rejection.Lifetime, true})
	}
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Glob != glob || kind != "" && kind != e.Kind() })
	switch {
	case len(entries) == 0:
		return nil, fmt.Errorf("%s has no %s on %s; give the glob as it is written there, and --global for the global rulebook",
			book.Path, cmp.Or(kind, "rule or rejection"), glob)
	case entries[0].Kind() != entries[len(entries)-1].Kind():
		return nil, fmt.Errorf("%s %w", glob, ErrAmbiguous)
	}
	return entries, nil
}

// Remove takes entries out of a rulebook, and records who did so and why.
func (w *Workspace) Remove(ctx context.Context, book *rulebook.Book, entries []Entry, person, why string) error {
	book.Rules = slices.DeleteFunc(book.Rules, func(r rulebook.Rule) bool {
		return slices.Contains(entries, Entry{r.Glob, r.Lifetime, false})
	})
	book.Rejected = slices.DeleteFunc(book.Rejected, func(r rulebook.Rejection) bool {
		return slices.Contains(entries, Entry{r.Glob, r.Lifetime, true})
	})
	var acts []act
	for _, entry := range entries {
		acts = append(acts, newAct(rolePerson, person, "remove", rulebook.Rule{Glob: entry.Glob, Lifetime: entry.Lifetime, Why: why}))
	}
	// The reason is stored only if the file is written.
	return w.env.DB.Tx(ctx, func() error {
		if err := w.record(ctx, "", acts); err != nil {
			return err
		}
		_, err := w.write(ctx, book, nil)
		return err
	})
}
