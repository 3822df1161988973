package cli

import (
	"context"
	"maps"
	"path/filepath"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/demo"
	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/reviews"
	"github.com/calib/calib/internal/scoring"
)

type demoCmd struct {
	Dir string `arg:"" optional:"" help:"A new or empty directory (default: a fresh temporary one)."`
}

func (c *demoCmd) Run(ctx context.Context, a *app) error {
	sample, err := demo.Build(c.Dir, a.now)
	if err != nil {
		return err
	}
	a.DB, a.Offline, a.namedRepos = filepath.Join(sample.Dir, "calib.db"), true, []string{filepath.Base(sample.Repo)}
	options := ingest.Given(&history.Options{Blame: new(true)})
	maps.Copy(options, ingest.Given(&reviews.RepoOptions{ReviewPattern: demo.ReviewPatterns}))
	targets, err := a.plan(ctx, catalog.Request{Paths: sample.Sources, Options: map[string]ingest.Options{"repo": options}})
	if err != nil {
		return err
	}
	if _, err := a.ingest(ctx, targets); err != nil {
		return err
	}
	score := scoreCmd{By: "forecaster", reconciling: reconciling{Write: true}, attributing: attributing{scoring.Auto}}
	if err := score.Run(ctx, a); err != nil {
		return err
	}
	a.console.Notef("")
	a.console.Notef("All of this is made up. To look further:")
	for _, line := range []string{
		"cd " + render.ShellQuote(sample.Repo) + " && export CALIB_DB=" + render.ShellQuote(a.DB),
		"calib reviews            # which reviewers and bots can be trusted",
		"calib changes --by agent # how often each agent's changes failed",
		"calib explain " + sample.WrongVerdict + "   # why one verdict counts as wrong",
		"calib score --attribution walkback --dry-run # by files alone, nitpicker is never wrong",
		"calib curve              # confidence against outcome",
		"calib passes             # a coding agent's false positives",
		"calib takes profile      # where predictions go right and wrong",
		"calib rules calibrate    # rules for the repository's clutter",
		"calib report             # all of it on one page",
		"unset CALIB_DB           # back to your own database",
	} {
		a.console.Notef("  %s", line)
	}
	return nil
}
