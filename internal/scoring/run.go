// Package scoring runs the main job, from reconciling to the scorecard, and reports on any forecasts.
package scoring

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/verdicts"
)

// Job is one run of reconciling and scoring.
type Job struct {
	verdicts.Reconciliation
	// Command is the name under which the run is kept.
	Command string
	// Ledgers are those to reconcile; nil means all that are remembered.
	Ledgers []verdicts.Ledger
	// Rule is the rule of blame. Evidence reconciles nothing, and Write then keeps only the scores.
	Rule Rule
	// RollingRule is the rule of brier-rolling.json, which gates read.
	RollingRule Rule
}

// Outcome is what reconciling did to one ledger.
type Outcome struct {
	Ledger verdicts.Ledger
	verdicts.Reconciled
}

// Run reconciles and then calls read, which sees the result whether or not it is kept.
// With Write, the ledgers' files are updated and the scorecard joins the history.
func (job Job) Run(ctx context.Context, env ingest.Env, read func([]Outcome) error) error {
	transact, reconcile := env.DB.Rehearse, job.reconcile
	if job.Rule == Evidence {
		transact, reconcile = env.DB.Snapshot, job.lookBack
	}
	if job.Write {
		transact = env.DB.Tx
	}
	return transact(ctx, func() error {
		if err := cmp.Or(job.Rule.Apply(ctx, env.DB), env.DB.Set(ctx, store.Settings{"no_predicates": job.NoPredicates})); err != nil {
			return err
		}
		outcomes, err := reconcile(ctx, env)
		if err != nil {
			return err
		}
		if err := job.writeRollingApart(ctx, env, outcomes); err != nil {
			return err
		}
		return WithTally(ctx, env.DB, func() error {
			if job.Write {
				if err := job.keep(ctx, env, outcomes); err != nil {
					return err
				}
			}
			return read(outcomes)
		})
	})
}

func (job Job) lookBack(ctx context.Context, env ingest.Env) ([]Outcome, error) {
	return nil, env.DB.Set(ctx, job.choices())
}

func (job Job) choices() store.Settings {
	return store.Settings{"lookback_days": job.LookbackDays, "no_predicates": job.NoPredicates}
}

func (job Job) reconcile(ctx context.Context, env ingest.Env) (outcomes []Outcome, err error) {
	if job.Ledgers == nil {
		if job.Ledgers, err = verdicts.Ledgers(ctx, env.DB); err != nil {
			return nil, err
		}
	}
	for _, ledger := range job.Ledgers {
		counts, err := ledger.Reconcile(ctx, env, job.Reconciliation)
		switch {
		case errors.Is(err, verdicts.ErrUnreadable):
			if ledger.Failure == nil || !env.Console.Quiet {
				env.Console.Warnf("%v; its verdicts are scored as they last stood", err)
			}
		case errors.Is(err, verdicts.ErrUnwritable):
			return nil, fmt.Errorf("%w, or score without writing, with --dry-run", err)
		case err != nil:
			return nil, err
		default:
			outcomes = append(outcomes, Outcome{ledger, counts})
		}
	}
	return outcomes, nil
}

func (job Job) keep(ctx context.Context, env ingest.Env, outcomes []Outcome) error {
	if job.RollingRule == job.Rule {
		if err := writeRolling(ctx, env, outcomes); err != nil {
			return err
		}
	}
	runID, err := env.DB.RecordRun(ctx, job.Command, job.choices())
	if err != nil {
		return err
	}
	return env.DB.Step(ctx, "scores_keep", sql.Named("run_id", runID))
}

// writeRollingApart writes the files that cannot share the job's tally, since they go by another rule.
func (job Job) writeRollingApart(ctx context.Context, env ingest.Env, outcomes []Outcome) error {
	if !job.Write || job.RollingRule == job.Rule || len(outcomes) == 0 {
		return nil
	}
	return env.DB.With(ctx, job.RollingRule.settings(), func() error {
		return WithTally(ctx, env.DB, func() error { return writeRolling(ctx, env, outcomes) })
	})
}

func writeRolling(ctx context.Context, env ingest.Env, outcomes []Outcome) error {
	for _, outcome := range outcomes {
		if err := outcome.Ledger.WriteRolling(ctx, env); err != nil {
			return err
		}
	}
	return nil
}
