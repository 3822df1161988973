package takes

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/timestamp"
)

// resolution is a grade that was given in calib.
type resolution struct {
	ingest.Derived
	Identity
	anchor
	Resolution
	OutcomeUs *int64 `json:"outcome_us,omitempty"`
	IsForced  bool   `json:"is_forced"`
}

var resolutionFormat = ingest.Learned[resolution]("resolution", "take_resolutions", "gate_apply")

// ErrResolved is returned for a take that already has a resolution.
var ErrResolved = errors.New("is already resolved")

func alreadyResolved(take Identity, quality string) error {
	return fmt.Errorf("%s %w as %s; to correct it, use `calib takes resolve --force`", take.ID(), ErrResolved, quality)
}

// Resolve grades a take. Only with force does it replace a resolution.
func Resolve(ctx context.Context, env ingest.Env, take Identity, how Resolution, force bool) error {
	return env.DB.Tx(ctx, func() error {
		standing, err := store.One[*string](ctx, env.DB,
			"SELECT resolved_quality FROM take_standings WHERE page_slug = ? AND row_num = ?", take.PageSlug, take.RowNum)
		if err != nil {
			return err
		}
		if standing != nil && !force {
			return alreadyResolved(take, *standing)
		}
		anchor, err := anchorOf(ctx, env.DB, take)
		if err != nil {
			return err
		}
		how.ResolvedAt = new(timestamp.Format(env.Now))
		return ingest.Learn(ctx, env, resolutionFormat, resolution{
			Identity: take, anchor: anchor, Resolution: how, OutcomeUs: tidyDate(&ingest.Event{}, "outcome_date", how.OutcomeDate), IsForced: force,
		})
	})
}

// Pending, as a person's grade, takes back the resolutions that were made in calib.
const Pending = "pending"

// Grade records a person's resolution, and returns its quality. If they give none, they accept the judge's
// latest readable verdict, whose reasoning and date fill in for those that they leave out.
func Grade(ctx context.Context, env ingest.Env, take Identity, how Resolution, force bool) (quality string, err error) {
	if how.ResolvedQuality == nil {
		judged, err := store.One[Judgement](ctx, env.DB, `
			SELECT * FROM judgement_rows WHERE page_slug = ? AND row_num = ? AND claim = ? AND NOT is_unreadable ORDER BY event_id DESC`,
			take.PageSlug, take.RowNum, take.Claim)
		if err != nil || judged.Verdict == "" {
			return "", cmp.Or(err, fmt.Errorf("no judge has given a verdict on %s; run `calib takes grade`, or give the quality yourself", take.ID()))
		}
		how.ResolvedQuality, how.OutcomeDate = &judged.Verdict, cmp.Or(how.OutcomeDate, judged.OutcomeDate)
		how.ResolvedSource = cmp.Or(how.ResolvedSource, store.Null(judged.Reasoning))
	}
	if quality = *how.ResolvedQuality; quality == Pending {
		how = Resolution{}
	}
	return quality, Resolve(ctx, env, take, how, force)
}
