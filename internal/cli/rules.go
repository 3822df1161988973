package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/rules"
	"github.com/calib/calib/internal/rules/rulebook"
)

type rulesCmd struct {
	GlobalRulebook pathFlag `placeholder:"FILE" help:"The rules for all your repositories (default: ~/.config/calib/rulebook.json)."`

	Check     rulesCheckCmd     `cmd:"" help:"List each file's rule, and whether the file is due."`
	Calibrate rulesCalibrateCmd `cmd:"" help:"Propose rules for the files that have none."`
	Apply     rulesApplyCmd     `cmd:"" help:"Write a person's decisions on a proposal."`
	Remove    rulesRemoveCmd    `cmd:"" help:"Take a rule or a rejection out of the rulebook."`
	Grade     rulesGradeCmd     `cmd:"" help:"Compare the rules with a list of known clutter."`
	Fmt       rulesFmtCmd       `cmd:"" help:"Rewrite the rulebook in its canonical form."`
	Clean     rulesCleanCmd     `cmd:"" help:"Show the files that are due and, with --apply, delete them in one commit."`
}

// within runs work on the current repository, in the database that open gives.
func (c *rulesCmd) within(ctx context.Context, a *app, open func(context.Context) (ingest.Env, error), work func(*rules.Workspace) error) error {
	root, isRepo := catalog.WorkTree()
	if !isRepo {
		return fmt.Errorf("%s is not in a git repository; run this inside the one whose files you mean", root)
	}
	env, err := open(ctx)
	if err != nil {
		return err
	}
	if c.GlobalRulebook != "" && !ingest.Exists(string(c.GlobalRulebook)) {
		env.Console.Warnf("%s does not exist, so it counts as empty", c.GlobalRulebook)
	}
	w, err := rules.Open(ctx, env, root, cmp.Or(string(c.GlobalRulebook), configPath("rulebook.json")))
	if err != nil {
		return err
	}
	defer w.Close()
	if a.inputs = append(a.inputs, w.Project.Path, w.Global.Path); a.Output != "" {
		// Checked now, so that nothing is written or deleted before the result is refused.
		if err := a.outputs().Check(ctx, a.Output); err != nil {
			return err
		}
	}
	return work(w)
}

// layer picks the rulebook that a command edits.
type layer struct {
	Global bool `help:"The global rulebook, not the project's."`
}

func (l layer) of(w *rules.Workspace) *rulebook.Book {
	if l.Global {
		return w.Global
	}
	return w.Project
}
