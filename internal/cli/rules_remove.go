package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/rules"
	"github.com/calib/calib/internal/store"
)

type rulesRemoveCmd struct {
	layer
	Glob       string `arg:"" help:"The glob, as the rulebook has it. Quote it."`
	Why        string `required:"" placeholder:"TEXT" help:"The reason. It is recorded."`
	Only       string `enum:"rule,rejection," default:"" placeholder:"KIND" help:"If the glob has both: rule or rejection."`
	ApprovedBy string `placeholder:"NAME" help:"The person who decided. Without it, you are asked at the terminal."`
}

func (c *rulesRemoveCmd) Run(ctx context.Context, a *app, parent *rulesCmd) error {
	approver := strings.TrimSpace(c.ApprovedBy)
	switch {
	case strings.TrimSpace(c.Why) == "":
		return usageErrorf("--why is empty; give the reason")
	case approver == "" && !a.console.IsInteractive():
		return usageErrorf("only a person removes a rule or a rejection; run this at a terminal, or give --approved-by NAME")
	}
	return parent.within(ctx, a, a.create, func(w *rules.Workspace) error {
		book := c.of(w)
		entries, err := rules.Entries(book, pathglob.Glob(c.Glob), c.Only)
		if errors.Is(err, rules.ErrAmbiguous) {
			return exitError{err, statusUsage}
		} else if err != nil {
			return err
		}
		removed := render.Grid{Columns: []string{"kind", "glob", "lifetime"}}
		var sentences []string
		for _, entry := range entries {
			if approver == "" {
				if isSure, err := a.console.Confirm(ctx, fmt.Sprintf("Remove the %s from %s?", entry, book.Path)); !isSure {
					return cmp.Or(err, errors.New("nothing was removed"))
				}
			}
			removed.Rows = append(removed.Rows, render.Row{entry.Kind(), c.Glob, render.Nullable(store.Null(string(entry.Lifetime)))})
			sentences = append(sentences, fmt.Sprintf("removed the %s", entry))
		}
		if err := w.Remove(ctx, book, entries, cmp.Or(approver, person()), c.Why); err != nil {
			return err
		}
		return a.summarise(removed.Table(), sentences...)
	})
}
