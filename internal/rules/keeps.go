package rules

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/calib/calib/internal/pathglob"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// voidRule is a deletion rule that can delete nothing, since keep rules hold all of its files.
type voidRule struct {
	Glob, Keep pathglob.Glob
	// IsOptOut is true if the keep rule is in another rulebook, which is how a project turns a global rule off.
	IsOptOut bool
}

// voided lists the rules in force that keep rules void.
func (w *Workspace) voided(ctx context.Context) ([]voidRule, error) {
	return store.Select[voidRule](ctx, w.env.DB, queries.SQL("rules_voided"))
}

func (w *Workspace) warnOfVoided(ctx context.Context, isNews func(voidRule) bool) error {
	all, err := w.voided(ctx)
	for _, v := range all {
		if isNews(v) {
			w.env.Console.Warnf("the rule %s deletes nothing, since the keep rule %s holds its files; narrow the keep rule, or run `calib rules remove %s --why TEXT`",
				v.Glob, v.Keep, render.ShellQuote(string(v.Glob)))
		}
	}
	return err
}

// noteKeeps says, of each keep rule that a round proposes, which deletions it would stop, and says so of those too.
func (w *Workspace) noteKeeps(ctx context.Context, p *Proposal) error {
	for i := range p.Items {
		keep := &p.Items[i]
		if !keep.isOpen() || keep.Deletes() {
			continue
		}
		for j := range p.Items {
			if other := &p.Items[j]; other.isOpen() && other.Deletes() || other.Kind == Question {
				if held := other.filesSharedWith(keep); held > 0 {
					other.notef("The keep rule %s, which is also proposed, would hold %s.", keep.Glob, shareOf(held, len(other.matches)))
					keep.notef("Of %s, this keep rule would hold %s.", other.Glob, shareOf(held, len(other.matches)))
				}
			}
		}
		type inForce struct {
			Glob        pathglob.Glob
			Held, Files int
		}
		err := store.Each(ctx, w.env.DB, func(rule inForce) error {
			keep.notef("Of the rule %s, which is in force, this keep rule would hold %s.", rule.Glob, shareOf(rule.Held, rule.Files))
			return nil
		}, queries.SQL("rules_held"), sql.Named("glob", keep.Glob))
		if err != nil {
			return err
		}
	}
	return nil
}

func shareOf(held, files int) string {
	if held == files {
		return "every file, so that none could be deleted"
	}
	return fmt.Sprintf("%d of the %d files", held, files)
}
