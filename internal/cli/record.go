package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/verdicts"
)

type recordCmd struct {
	verdicts.Fields
	Ledger pathFlag `placeholder:"DIR" help:"The ledger's directory (default: $$CRUCIBLE_LEDGER_DIR, or ~/.claude/crucible/ledger)."`
}

func (c *recordCmd) Validate() error { return c.Check() }

func (c *recordCmd) Run(ctx context.Context, a *app) (err error) {
	recording := verdicts.Recording{Fields: c.Fields, Ledger: string(c.Ledger), Now: a.now, Guard: a.outputs().Guard}
	recording.WorkTree, _ = catalog.WorkTree()
	if c.Skill == "" {
		if recording.Draft, err = a.readDraft(ctx); err != nil {
			return err
		}
	}
	recorded, err := recording.Record(ctx, a.console)
	if errors.Is(err, verdicts.ErrNoCommit) {
		return exitError{err, statusUsage}
	} else if err != nil {
		return err
	}
	return a.summarise(render.NewTable([]string{"hash", "run_id", "skill", "is_new"},
		render.Row{recorded.Hash, recorded.RunID, recorded.Skill, recorded.IsNew}), recorded.Sentence())
}

func (a *app) readDraft(ctx context.Context) (draft verdicts.Draft, err error) {
	text, err := a.readStdin(ctx)
	if err == nil && strings.TrimSpace(text) == "" {
		return nil, usageErrorf("give --skill and --verdict, or a JSON object on standard input; see `calib record --help`")
	}
	if err == nil {
		draft, err = verdicts.ParseDraft(text)
	}
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	}
	return draft, nil
}
