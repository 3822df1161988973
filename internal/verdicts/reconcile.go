package verdicts

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// Reconciliation says how to reconcile.
type Reconciliation struct {
	// LookbackDays is how far back to take fixes from: 0 for all history, nil to catch up.
	LookbackDays *int
	NoPredicates bool
	// Write appends to the ledger's log. Without it the new lines exist only in the database,
	// in a transaction that the caller means to roll back.
	Write bool
}

// Reconciled counts what a reconciliation did.
type Reconciled struct {
	Candidates                  int
	Manual, Walkback, Predicate int
}

// Lines is how many lines were added.
func (r Reconciled) Lines() int { return r.Manual + r.Walkback + r.Predicate }

// Summary is what Crucible's reconciler prints of a run.
type Summary struct {
	Ledger string
	Reconciled
	Skills int
	// Thresholds gives each repository's cross-cut threshold.
	Thresholds *string
}

// Summarise adds to a reconciliation's counts what it was based on.
func (l Ledger) Summarise(ctx context.Context, db *store.DB, counts Reconciled) (Summary, error) {
	scores, err := l.Scores(ctx, db)
	if err != nil {
		return Summary{}, err
	}
	thresholds, err := store.One[*string](ctx, db, queries.SQL("cross_cut_summary"))
	return Summary{l.Path, counts, len(scores), thresholds}, err
}

// Reconcile finds the verdicts that have been proved wrong since the last run, and logs them.
// Reading the log, deciding and appending happen under one hold of the lock.
func (l Ledger) Reconcile(ctx context.Context, env ingest.Env, how Reconciliation) (counts Reconciled, err error) {
	if err := l.checkPresent(ctx, env.DB); err != nil {
		return counts, err
	}
	if err := l.checkReadable(); err != nil {
		return counts, err
	}
	toFile := how.Write && l.Log != ""
	work := func() error {
		run, err := env.Within(ctx, l.Source, l.readLogs)
		if err != nil {
			return err
		}
		if _, err := run.ReportProblems(ctx); err != nil {
			return err
		}
		if err := l.noteDoubtfulPaths(ctx, env); err != nil {
			return err
		}
		lines, err := l.decide(ctx, env.DB, how, &counts)
		if err != nil {
			return err
		}
		_, err = env.Within(ctx, l.Source, func(ctx context.Context, run *ingest.Run) error {
			if !toFile {
				return run.Append(ctx, logFormat, lines)
			}
			if err := appendLines(l.Log, lines); err != nil {
				return err
			}
			return l.readLogs(ctx, run)
		})
		if err != nil {
			return err
		}
		return env.DB.Step(ctx, "watches_extend", sql.Named("lookback_days", how.LookbackDays))
	}
	if !toFile {
		err = work()
	} else if err = env.MayWrite(ctx, l.Log, LogFile); err != nil {
		err = fmt.Errorf("%w: %w", ErrUnwritable, err)
	} else {
		err = withLock(ctx, env.Console, l.Log, holder{"calib", "falsification"}, work)
	}
	return counts, err
}

// decide runs the rules in their order, and returns the lines to log.
func (l Ledger) decide(ctx context.Context, db *store.DB, how Reconciliation, counts *Reconciled) ([]string, error) {
	args := []any{sql.Named("ledger_id", l.ID), sql.Named("source_id", l.ID), sql.Named("lookback_days", how.LookbackDays)}
	lines, err := store.Select[string](ctx, db, queries.SQL("manual_lines_pending"), args...)
	if err != nil {
		return nil, err
	}
	counts.Manual = len(lines)
	steps := []string{"reconciliation_begin", "walkback"}
	if hasAny, err := hasPredicates(ctx, db); err != nil {
		return nil, err
	} else if hasAny && !how.NoPredicates {
		steps = append(steps, "predicates_gather", "predicates_index", "predicates_fire", "predicates_find")
	}
	if !*l.hasFixes {
		steps, *l.hasFixes = slices.Insert(steps, 0, "fixes_gather"), true
	}
	if err := db.Steps(ctx, steps, args...); err != nil {
		return nil, err
	}
	if counts.Candidates, err = store.One[int](ctx, db, "SELECT count(*) FROM temp.candidate_fixes"); err != nil {
		return nil, err
	}
	err = store.Each(ctx, db, func(found finding) error {
		if found.Via == "predicate" {
			counts.Predicate++
		} else {
			counts.Walkback++
		}
		line, err := found.logLine().encode()
		lines = append(lines, line)
		return err
	}, queries.SQL("findings_new"))
	return lines, err
}

// finding is a verdict that a commit has just been found to refute.
type finding struct {
	Hash, Via, Confidence, CommitHash, FixKey string
	IsCrossCut                                bool
	// Detail is the shared paths, or the predicate.
	Detail string
	Days   float64
}

func (f finding) logLine() logLine {
	reasoning := fmt.Sprintf("%.12s, %.1f days after the verdict, ", f.CommitHash, f.Days)
	if f.Via == "predicate" {
		reasoning += "fired the predicate: " + f.Detail
	} else {
		reasoning += "fixed " + f.Detail
	}
	return logLine{
		Hash: f.Hash, Falsified: true, Confidence: f.Confidence, CrossCut: f.IsCrossCut, Via: f.Via,
		Reasoning: strings.ToValidUTF8(reasoning, "\uFFFD"), commit: &f.CommitHash, fixKey: f.FixKey,
	}
}
