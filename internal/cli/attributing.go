package cli

import (
	"cmp"
	"context"

	"github.com/calib/calib/internal/store"
)

// attributing is the flag that says how a fix or a revert finds the verdict to blame.
type attributing struct {
	Attribution string `enum:"walkback,evidence" default:"walkback" help:"The rule of blame: walkback (default), or evidence, which follows each repair to the change at fault and writes to no ledger."`
}

func (at attributing) isByEvidence() bool { return at.Attribution == "evidence" }

// read runs work on one state of the database, under the chosen rule of blame and some other settings.
func (at attributing) read(ctx context.Context, a *app, settings store.Settings, work func(*store.DB) error) error {
	return a.read(ctx, func(db *store.DB) error {
		if err := cmp.Or(db.Set(ctx, settings), db.Set(ctx, store.Settings{"attribution": at.Attribution}), at.warn(ctx, a)); err != nil {
			return err
		}
		return work(db)
	})
}

// warn says what an answer from the open database will not cover.
func (at attributing) warn(ctx context.Context, a *app) error {
	if err := a.warnIfElsewhere(ctx); err != nil || !at.isByEvidence() {
		return err
	}
	return a.adviseOnTracing(ctx, a.db)
}

// rule says which rule of blame was used.
func (at attributing) rule() string { return "Verdicts are blamed by " + at.Attribution + "." }
