package catalog

import (
	"context"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/git/history"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/subject"
	"github.com/calib/calib/internal/verdicts"
)

// Attributed is a verdict that a person has spoken on, and what that does to its skill's score.
type Attributed struct {
	subject.Record
	Before, After scoring.Standing
}

// Attribute appends a person's word to the ledger of the verdict that id names.
func Attribute(ctx context.Context, env ingest.Env, rule scoring.Rule, id string, word verdicts.Attribution) (Attributed, error) {
	if err := readLedgers(ctx, env); err != nil { // the verdict may have been recorded since the last ingest
		return Attributed{}, err
	}
	found, err := Find(ctx, env.DB, id)
	if err != nil {
		return Attributed{}, err
	}
	if found.Explainer == history.Subject.Explainer {
		return Attributed{}, fmt.Errorf("%.12s is a commit, not a verdict; to clear its change, find the repair with `calib explain %.12[1]s`, "+
			"and run `calib attribute REPAIR` with --not-a-fix or --culprit", found.ID)
	} else if found.Explainer != verdicts.Subject.Explainer {
		return Attributed{}, fmt.Errorf("%s is a take; grade it with `calib takes resolve`", found.ID)
	}
	before, after, err := scoring.Attribute(ctx, env, rule, found.Record, word)
	return Attributed{found.Record, before, after}, err
}

// readLedgers quietly brings the usual ledgers up to date.
func readLedgers(ctx context.Context, env ingest.Env) error {
	known, err := ingest.Sources(ctx, env.DB)
	if err != nil {
		return err
	}
	targets, err := Plan(Request{}, known)
	if err != nil {
		return err
	}
	defer func(wasQuiet bool) { env.Console.Quiet = wasQuiet }(env.Console.Quiet)
	env.Console.Quiet = true
	_, err = RecordIngest(ctx, env, slices.DeleteFunc(targets, func(t Target) bool { return t.Kind != verdicts.Kind.Name }))
	return err
}
