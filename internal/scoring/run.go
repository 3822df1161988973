// Package scoring runs the main job, from reconciling to the scorecard, and reports on any forecasts.
package scoring

import (
	"context"
	"errors"
	"fmt"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/verdicts"
	"github.com/calib/calib/queries"
)

// Job is one run of reconciling and scoring.
type Job struct {
	verdicts.Reconciliation
	// Command is the name under which the run is kept.
	Command string
	// Ledgers are those to reconcile; nil means all that are remembered.
	Ledgers []verdicts.Ledger
	// KeepsScores adds a run by evidence to the history, though nothing else of it is kept.
	KeepsScores bool
}

// Outcome is what reconciling did to one ledger.
type Outcome struct {
	Ledger verdicts.Ledger
	verdicts.Reconciled
}

// Run reconciles and then calls read, which sees the result whether or not it is kept.
// With Write, the ledgers' files are updated and the scorecard joins the history.
func (job Job) Run(ctx context.Context, env ingest.Env, read func([]Outcome) error) error {
	transact := env.DB.Rehearse
	if job.Write {
		transact = env.DB.Tx
	}
	var scores []scoreRow
	err := transact(ctx, func() error {
		outcomes, err := job.blame(ctx, env)
		if err != nil {
			return err
		}
		return Quickly(ctx, env.DB, func() error {
			if job.Write || job.KeepsScores {
				if scores, err = store.Select[scoreRow](ctx, env.DB, queries.SQL("score_history_next")); err != nil {
					return err
				}
			}
			if job.Write {
				if err := job.keep(ctx, env, outcomes, scores); err != nil {
					return err
				}
			}
			return read(outcomes)
		})
	})
	if err != nil || !job.KeepsScores {
		return err
	}
	return env.DB.Tx(ctx, func() error { return job.keep(ctx, env, nil, scores) })
}

// ByEvidence runs work on the database as it would be if evidence had always been the rule of blame, and keeps nothing.
func ByEvidence(ctx context.Context, env ingest.Env, work func() error) error {
	return env.DB.Rehearse(ctx, func() error {
		if err := BlameByEvidence(ctx, env); err != nil {
			return err
		}
		return work()
	})
}

// BlameByEvidence puts evidence in place of walkback for good, so it is for a copy of the database.
func BlameByEvidence(ctx context.Context, env ingest.Env) error {
	_, err := Job{Reconciliation: verdicts.Reconciliation{ByEvidence: true}}.blame(ctx, env)
	return err
}

func (job Job) blame(ctx context.Context, env ingest.Env) (outcomes []Outcome, err error) {
	if !job.ByEvidence {
		return job.reconcile(ctx, env)
	}
	if err := env.DB.Set(ctx, store.Settings{"attribution": "evidence"}); err != nil {
		return nil, err
	}
	err = env.DB.Holding(ctx, []string{"verdict_blames"}, func() error {
		outcomes, err = job.reconcile(ctx, env)
		return err
	})
	return outcomes, err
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

func (job Job) keep(ctx context.Context, env ingest.Env, outcomes []Outcome, scores []scoreRow) error {
	for _, outcome := range outcomes {
		if err := outcome.Ledger.WriteRolling(ctx, env.DB); err != nil {
			return err
		}
	}
	choices := store.Settings{"lookback_days": job.LookbackDays, "no_predicates": job.NoPredicates}
	if job.ByEvidence {
		choices["attribution"] = "evidence"
	}
	runID, err := env.DB.RecordRun(ctx, job.Command, choices)
	if err != nil {
		return err
	}
	for i := range scores {
		scores[i].RunID = runID
	}
	return store.Insert(ctx, env.DB, "score_rows", scores)
}

// scoreRow is a row of the scorecard on its way into the history. It passes through Go because a run by evidence is rolled back.
type scoreRow struct {
	RunID, N, Presumed, Unwatched                        int64
	Source, Name, Status, Attribution                    string
	Brier, BrierLow, BrierHigh, MeanProbability, HitRate float64
}
