package cli

import (
	"cmp"
	"context"

	"github.com/calib/calib/internal/scoring"
	"github.com/calib/calib/internal/store"
)

// attributing is the flag that says how a fix or a revert finds the verdict to blame.
type attributing struct {
	Attribution scoring.Rule `enum:"auto,evidence,walkback" default:"auto" help:"The rule of blame. auto (default) judges a verdict that names its change by evidence, and any other by walkback."`
}

// read runs work on one state of the database, under the chosen rule of blame and some other settings.
func (at attributing) read(ctx context.Context, a *app, settings store.Settings, work func(*store.DB) error) error {
	return a.read(ctx, func(db *store.DB) error {
		if err := cmp.Or(db.Set(ctx, settings), at.Attribution.Apply(ctx, db), at.warn(ctx, a)); err != nil {
			return err
		}
		return work(db)
	})
}

// warn says what an answer from the open database will not cover.
func (at attributing) warn(ctx context.Context, a *app) error {
	if err := a.warnIfElsewhere(ctx); err != nil {
		return err
	}
	if usesEvidence, err := at.Attribution.UsesEvidence(ctx, a.db); err != nil || !usesEvidence {
		return err
	}
	return a.adviseOnTracing(ctx, a.db)
}

// noteRule names the rule beside a machine format, unless it is the default.
func (at attributing) noteRule(a *app) {
	if at.Attribution != scoring.Auto {
		a.console.Notef("%s", at.Attribution.Sentence())
	}
}
