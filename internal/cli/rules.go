package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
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

func (*rulesCmd) Help() string {
	return `A rulebook, ` + rulebook.FileName + `, says by glob how long each class of file lives. These commands
work on the repository that you are in.

Examples:

    calib rules calibrate
    calib rules check
    calib rules clean --apply`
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

type rulesCheckCmd struct {
	All bool `help:"In a table too, list the files that have no rule."`
}

func (*rulesCheckCmd) Help() string {
	return `Changes nothing. A table leaves out the files that have no rule; the other formats list every file.

Examples:

    calib rules check
    calib rules check --format csv`
}

func (c *rulesCheckCmd) Run(ctx context.Context, a *app, parent *rulesCmd) error {
	return parent.within(ctx, a, a.openMemory, func(w *rules.Workspace) error {
		if err := a.warnOfTrespasses(ctx, w); err != nil {
			return err
		}
		pool, err := w.PoolSize(ctx)
		if err != nil {
			return err
		}
		table, err := w.Check(ctx, c.All || a.Format != render.Text)
		if err != nil {
			return err
		}
		table.Booleans, table.Optional = []string{"due", "extracts"}, []string{"glob", "lifetime", "due_on"}
		err = a.show(table.Showing("path", "glob", "lifetime", "due", "state"), "No file has a rule.")
		if pool > 0 {
			a.console.Notef("No rule covers %s; `calib rules calibrate` looks for clutter among them.", render.Count(pool, "file"))
		}
		return err
	})
}

func (a *app) warnOfTrespasses(ctx context.Context, w *rules.Workspace) error {
	trespasses, err := w.Trespasses(ctx)
	for _, trespass := range trespasses {
		a.console.Warnf("%v", trespass)
	}
	return err
}

type rulesFmtCmd struct{ layer }

func (*rulesFmtCmd) Help() string {
	return `Sorts and indents the rulebook, and keeps fields that calib does not know.

Example:

    calib rules fmt`
}

func (c *rulesFmtCmd) Run(ctx context.Context, a *app, parent *rulesCmd) error {
	return parent.within(ctx, a, a.openMemory, func(w *rules.Workspace) error {
		book := c.of(w)
		isChanged, err := w.Format(ctx, book)
		if err != nil {
			return err
		}
		sentence := book.Path + " is canonical already"
		if isChanged {
			sentence = "rewrote " + book.Path
		}
		return a.summarise(render.NewTable([]string{"path", "changed"}, render.Row{book.Path, isChanged}), sentence)
	})
}
