package catalog

import (
	"context"
	"path/filepath"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/verdicts"
)

// Reconciler does the work of Crucible's reconciler: a bare ingest, and then a reconciliation.
type Reconciler struct {
	targets []Target
	// named is the one ledger to reconcile, with its files at places. Without it all are.
	named  *Target
	places verdicts.Places
}

// PlanReconciler checks the places before anything is changed.
func PlanReconciler(places verdicts.Places, known []ingest.Source) (r Reconciler, err error) {
	if r.targets, err = Plan(Request{}, known); err != nil || places == (verdicts.Places{}) {
		return r, err
	}
	if r.places, err = places.Resolve(); err != nil {
		return r, err
	}
	named, err := Plan(Request{Paths: []string{r.places.Runs}, As: verdicts.Kind.Name}, known)
	if err != nil {
		return r, err
	}
	if r.places.IsLoneFile() && named[0].Path != filepath.Dir(r.places.Runs) {
		named[0].Options = ingest.Given(&r.places.Options)
	}
	r.targets, r.named = append(r.targets, named...), &named[0]
	return r, nil
}

// Run sums up each ledger. Without Write it keeps nothing, not even what it has read.
func (r Reconciler) Run(ctx context.Context, env ingest.Env, how verdicts.Reconciliation) (summaries []verdicts.Summary, err error) {
	work := func() error {
		ledgers, err := r.read(ctx, env)
		if err != nil {
			return err
		}
		job := scoring.Job{Reconciliation: how, Command: "reconcile", Ledgers: ledgers, Rule: scoring.Walkback, RollingRule: scoring.Walkback}
		return job.Run(ctx, env, func(outcomes []scoring.Outcome) error {
			for _, outcome := range outcomes {
				summary, err := outcome.Ledger.Summarise(ctx, env.DB, outcome.Reconciled)
				if err != nil {
					return err
				}
				summaries = append(summaries, summary)
			}
			return nil
		})
	}
	if !how.Write {
		err = env.DB.Rehearse(ctx, work)
	} else if err = r.prepare(); err == nil {
		err = work()
	}
	return summaries, err
}

func (r Reconciler) prepare() error {
	if r.named == nil {
		return nil
	}
	return r.places.Prepare()
}

// read ingests, and returns the named ledger, if there is one.
func (r Reconciler) read(ctx context.Context, env ingest.Env) ([]verdicts.Ledger, error) {
	if _, err := RecordIngest(ctx, env, r.targets); err != nil || r.named == nil {
		return nil, err
	}
	source, err := ingest.FindSource(ctx, env.DB, r.named.Kind, r.named.Path)
	source.Options = ingest.Given(&r.places.Options)
	return []verdicts.Ledger{verdicts.Open(source)}, err
}
