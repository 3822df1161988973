package takes

import (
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
	Resolution
	OutcomeUs *int64 `json:"outcome_us,omitempty"`
	IsForced  bool   `json:"is_forced"`
}

var resolutionFormat = ingest.Learned[resolution]("resolution", "take_resolutions")

// ErrResolved is returned for a take that already has a resolution.
var ErrResolved = errors.New("is already resolved")

func alreadyResolved(take Identity, quality string) error {
	return fmt.Errorf("%s %w as %s; to correct it, use `calib takes resolve --force`", take.ID(), ErrResolved, quality)
}

// Find returns the take with the given event id.
func Find(ctx context.Context, db *store.DB, eventID int64) (Candidate, error) {
	return store.One[Candidate](ctx, db, "SELECT * FROM take_standings WHERE take_id = ?", eventID)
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
		how.ResolvedAt = new(timestamp.Format(env.Now))
		return ingest.Learn(ctx, env, resolutionFormat, resolution{
			Identity: take, Resolution: how, OutcomeUs: tidyDate(&ingest.Event{}, "outcome_date", how.OutcomeDate), IsForced: force,
		})
	})
}

// LastJudgement returns the resolution that the latest readable verdict on a take would give it.
func LastJudgement(ctx context.Context, db *store.DB, take Identity) (Resolution, error) {
	judged, err := store.One[Judgement](ctx, db, `
		SELECT * FROM judgement_rows WHERE page_slug = ? AND row_num = ? AND claim = ? AND NOT is_unreadable ORDER BY event_id DESC`,
		take.PageSlug, take.RowNum, take.Claim)
	if err == nil && judged.Verdict == "" {
		err = fmt.Errorf("no judge has given a verdict on %s; run `calib takes grade`, or give the quality yourself", take.ID())
	}
	return judged.resolution(), err
}
