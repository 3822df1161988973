package main

import (
	"context"
	"fmt"
	"math"

	"github.com/calib/calib/cmd/bench/workload"
)

// script is the commands to time at one size of input, in order, and how to tell that they did the work.
type script struct {
	steps  []step
	verify func() error
}

type step struct {
	label string
	run   side
}

// tenfold times each step of a script at some size and at ten times that, in two homes.
func tenfold(t *trial, write func(t *trial, times int) (script, error)) (results []result, err error) {
	err = withTrial(t.options, t.home, func(smallTrial *trial) error {
		small, err := write(smallTrial, 1)
		if err != nil {
			return err
		}
		large, err := write(t, 10)
		if err != nil {
			return err
		}
		results = make([]result, len(large.steps))
		for range t.Runs {
			for i, step := range large.steps {
				ours, err := step.run()
				if err != nil {
					return err
				}
				theirs, err := small.steps[i].run()
				if err != nil {
					return err
				}
				results[i] = result{label: step.label, ours: results[i].ours.best(ours), theirs: results[i].theirs.best(theirs)}
			}
		}
		if err := small.verify(); err != nil {
			return err
		}
		return large.verify()
	})
	return results, err
}

func scalingVerdicts(ctx context.Context, t *trial) ([]result, error) {
	return tenfold(t, func(t *trial, times int) (script, error) {
		verdicts, commits := times*t.size(100_000), times*t.size(10_000)
		ledger, repo, err := t.project(ctx, verdicts, commits)
		return script{[]step{
			{"10× ingest", t.afresh(t.calib(ctx, "ingest", ledger, repo))},
			{"10× first score", t.score(ctx)},
			{"10× next score", t.score(ctx)},
			{"10× curve", t.calib(ctx, "curve")},
			{"10× changes", t.calib(ctx, "changes")},
			{"10× status", t.calib(ctx, "status")},
			{"10× export", t.calib(ctx, "export", t.path("export"))},
			{"10× rebuild", t.calib(ctx, "rebuild")},
		}, func() error { return t.verify(ctx, scored(verdicts, commits)...) }}, err
	})
}

func scalingTakes(ctx context.Context, t *trial) ([]result, error) {
	return tenfold(t, func(t *trial, times int) (script, error) {
		takes := times * t.size(36_000)
		file, err := t.takes(takes, takesPerPage)
		return script{[]step{
			{"10× takes ingest", t.afresh(t.calib(ctx, "ingest", file))},
			{"10× takes gate", t.calib(ctx, "takes", "gate", "--dedup")},
			{"10× takes score", t.calib(ctx, "takes", "score", "--dedup")},
			{"10× takes list", t.calib(ctx, "takes", "list", "--format=csv")},
		}, func() error { return t.verify(ctx, equals("takes", takes), "EXISTS (SELECT 1 FROM take_duplicates)") }}, err
	})
}

func scalingPasses(ctx context.Context, t *trial) ([]result, error) {
	return tenfold(t, func(t *trial, times int) (script, error) {
		log, err := t.stellaLog(times * t.size(stellaLogSize/10))
		return script{[]step{{"10× passes", t.calib(ctx, "passes", log)}}, func() error { return verifyPasses(ctx, t, log, log) }}, err
	})
}

func scoreDetail(ctx context.Context, t *trial) ([]result, error) {
	return tenfold(t, func(t *trial, times int) (script, error) {
		forecasts := times * t.size(100_000)
		file, err := t.input("forecasts", forecasts, "forecasts.csv", workload.Forecasts)
		if err == nil {
			_, err = t.calib(ctx, "ingest", file)()
		}
		return script{[]step{{run: t.calib(ctx, "score", "--detail", "--format=json")}}, func() error { return verifyDetail(t, forecasts) }}, err
	})
}

// verifyDetail checks that the printed scorecard covers every forecast, and that the parts of its Brier score add up.
func verifyDetail(t *trial, forecasts int) error {
	var card []struct {
		N                                                  int
		Brier, Miscalibration, Discrimination, Uncertainty float64
	}
	if err := t.decode(&card); err != nil {
		return err
	}
	if len(card) != 1 || card[0].N != forecasts || math.Abs(card[0].Miscalibration-card[0].Discrimination+card[0].Uncertainty-card[0].Brier) > 1e-9 {
		return fmt.Errorf("the scorecard of %d forecasts is wrong: %+v", forecasts, card)
	}
	return nil
}
