package cli

import (
	"context"
	"errors"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/takes"
)

type takesProposeCmd struct {
	Slugs []string `arg:"" optional:"" name:"slug" help:"Only these pages."`
	Limit count    `default:"100" placeholder:"N" help:"Read at most this many pages, newest first (default: 100)."`
}

func (c *takesProposeCmd) Run(ctx context.Context, a *app) error {
	m, err := a.model(a.Model)
	if err != nil {
		return err
	} else if m == nil {
		return usageErrorf("proposing takes needs a model; give --model CMD, such as 'claude -p --model haiku'")
	}
	env, err := a.open(ctx)
	if err != nil {
		return err
	}
	done, err := takes.Propose(ctx, env, m, c.Slugs, int(c.Limit))
	switch {
	case done.Pages+len(done.Takes) > 0:
		a.console.Notef("Read %s: %s, and %s passed over.",
			render.Count(done.Pages, "page"), render.Count(len(done.Takes), "new take"), render.Count(done.Repeats, "repeat"))
	case err != nil:
		return err
	default:
		a.console.Notef("No page is new or has changed. `calib ingest DIR --as pages` reads pages.")
	}
	if done.Pages == int(c.Limit) {
		a.console.Notef("That is the --limit; run again for more.")
	}
	return errors.Join(a.report(newTakes(done.Takes), len(done.Takes)), err)
}
