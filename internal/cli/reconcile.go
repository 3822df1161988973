package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/calib/calib/internal/catalog"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/verdicts"
)

type reconcileCmd struct {
	reconciling
	Ledger            pathFlag `placeholder:"FILE" help:"The verdicts (default: runs.jsonl in the default ledger)."`
	Falsification     pathFlag `placeholder:"FILE" help:"The falsification log (default: in the default ledger)."`
	ManualAttribution pathFlag `placeholder:"FILE" help:"The manual lines (default: in the default ledger)."`
	BrierOut          pathFlag `placeholder:"FILE" help:"The rolling scores (default: in the default ledger)."`
}

func (*reconcileCmd) Help() string {
	return `Runs a bare "calib ingest", reconciles, and prints a summary line for each ledger. With any of the
four paths, it reconciles that one ledger.

Examples:

    calib reconcile
    calib reconcile --lookback-days 90 --brier-out /tmp/brier.json`
}

func (c *reconcileCmd) Run(ctx context.Context, a *app) error {
	job := scoring.Job{Reconciliation: c.how(a), Command: "reconcile"}
	targets, err := a.plan(ctx, catalog.Request{})
	if err != nil {
		return err
	}
	named, places, err := c.named(ctx, a)
	if err != nil {
		return err
	}
	if _, err := a.ingest(ctx, append(targets, named...)); err != nil {
		return err
	}
	for _, target := range named {
		source, err := ingest.FindSource(ctx, a.db, target.Kind, target.Path)
		if err != nil {
			return err
		}
		source.Options = ingest.Given(&places)
		job.Ledgers = append(job.Ledgers, verdicts.Open(source))
	}
	summary := render.Grid{Columns: []string{"ledger", "candidates", "lines_added", "manual", "walkback", "predicates", "skills_scored", "threshold"}}
	var sentences []string
	err = job.Run(ctx, a.env(), func(outcomes []scoring.Outcome) error {
		for _, outcome := range outcomes {
			row, sentence, err := summariseOutcome(ctx, a.db, outcome, job.Write)
			if err != nil {
				return err
			}
			summary.Rows, sentences = append(summary.Rows, row), append(sentences, sentence)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(sentences) == 0 {
		a.console.Notef("There is no ledger to reconcile. Start one with `calib record`, or name yours with --ledger.")
	}
	return a.summarise(summary.Table(), sentences...)
}

// named returns the ledger that the path flags describe, if any is given, and where its files are for this run.
func (c *reconcileCmd) named(ctx context.Context, a *app) ([]catalog.Target, verdicts.Options, error) {
	places := verdicts.Options{Falsification: string(c.Falsification), ManualAttribution: string(c.ManualAttribution), BrierOut: string(c.BrierOut)}
	if c.Ledger+c.Falsification+c.ManualAttribution+c.BrierOut == "" {
		return nil, places, nil
	}
	dir, err := verdicts.DefaultDir()
	if err != nil {
		return nil, places, err
	}
	path := cmp.Or(string(c.Ledger), dir)
	if ingest.IsSameFile(path, filepath.Join(dir, verdicts.RunsFile)) {
		path = dir
	}
	targets, err := a.plan(ctx, catalog.Request{Paths: []string{path}, As: "ledger"})
	if info, statErr := os.Stat(path); err != nil || statErr != nil || info.IsDir() {
		return targets, places, err
	}
	// As in Crucible, each path that is not given falls back on the default ledger by itself.
	places.Falsification = cmp.Or(places.Falsification, filepath.Join(dir, verdicts.LogFile))
	places.ManualAttribution = cmp.Or(places.ManualAttribution, filepath.Join(dir, verdicts.ManualFile))
	places.BrierOut = cmp.Or(places.BrierOut, filepath.Join(dir, verdicts.RollingFile))
	if c.how(a).Write {
		if targets[0].Path != filepath.Dir(path) {
			targets[0].Options = ingest.Given(&places)
		}
		if c.Falsification == "" || c.BrierOut == "" {
			err = os.MkdirAll(dir, 0o755)
		}
	}
	return targets, places, err
}

func summariseOutcome(ctx context.Context, db *store.DB, outcome scoring.Outcome, isKept bool) (render.Row, string, error) {
	scores, err := outcome.Ledger.Scores(ctx, db)
	if err != nil {
		return nil, "", err
	}
	thresholds, err := store.One[*string](ctx, db,
		"SELECT group_concat(threshold || iif((SELECT count(*) FROM repos) > 1, ' (' || repo || ')', ''), ', ') FROM cross_cut_thresholds")
	added := "added"
	if !isKept {
		added = "not added in this dry run"
	}
	sentence := fmt.Sprintf("%s: %s, %s %s, %s fired, %s scored, cross-cut threshold %s", outcome.Ledger.Path,
		render.Count(outcome.Candidates, "candidate"), render.Count(outcome.Lines(), "line"), added,
		render.Count(outcome.Predicate, "predicate"), render.Count(len(scores), "skill"),
		cmp.Or(ingest.Value(thresholds), "unmeasured: no repository is ingested"))
	row := render.Row{outcome.Ledger.Path, outcome.Candidates, outcome.Lines(), outcome.Manual, outcome.Walkback, outcome.Predicate, len(scores), render.Nullable(thresholds)}
	return row, sentence, err
}
