package cli

import (
	"errors"

	"github.com/calib/calib/internal/verdicts"
)

// reconciling are the flags of the commands that reconcile.
type reconciling struct {
	LookbackDays *int `placeholder:"N" help:"Take fixes from the last N days; 0 is all history. Default: catch up since the last run."`
	NoPredicates bool `help:"Do not check predicted falsifiers."`
	DryRun       bool `xor:"write" help:"Give the same figures, and keep nothing."`
	Write        bool `xor:"write" help:"Keep the result even though --now is set, or keep a run by evidence in score_history."`
}

const mostLookbackDays = 100_000 // keeps the window's edge within 64 bits

func (r reconciling) Validate() error {
	if days := r.LookbackDays; days != nil && (*days < 0 || *days > mostLookbackDays) {
		return errors.New("--lookback-days: give a number of days, or 0 for all history")
	}
	return nil
}

func (r reconciling) how(a *app) verdicts.Reconciliation {
	return verdicts.Reconciliation{
		LookbackDays: r.LookbackDays, NoPredicates: r.NoPredicates, Write: !r.DryRun && (r.Write || a.Now.IsZero()),
	}
}
