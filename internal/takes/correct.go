package takes

import (
	"cmp"
	"context"
	"fmt"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/store"
)

// Standing is a take's class, and what the gate makes of it.
type Standing struct {
	Falsifiability                      *float64
	Category, ClassifiedBy, GateFailure *string
}

// String completes a sentence that begins with the take's id.
func (s Standing) String() string {
	switch {
	case s.GateFailure != nil:
		return "is gated out: " + *s.GateFailure
	case s.Falsifiability == nil && s.Category == nil:
		return "has no class"
	}
	return "is gradeable, as " + *cmp.Or(s.Category, new("uncategorized"))
}

func standingOf(ctx context.Context, db *store.DB, take Identity) (Standing, error) {
	return store.One[Standing](ctx, db, "SELECT * FROM take_standings WHERE page_slug = ? AND row_num = ?", take.PageSlug, take.RowNum)
}

// SetClass records a person's class for a take's claim. A value that they leave out stays as it was,
// unless the take was gated out: the rest of a class that they are overruling should not keep it so.
func SetClass(ctx context.Context, env ingest.Env, take Identity, falsifiability *float64, category *string, person string) (Standing, error) {
	before, err := standingOf(ctx, env.DB, take)
	if err != nil {
		return before, err
	}
	if before.GateFailure == nil {
		falsifiability, category = cmp.Or(falsifiability, before.Falsifiability), cmp.Or(category, before.Category)
	}
	return learnClass(ctx, env, take, Class{Falsifiability: falsifiability, Category: category, ClassifiedBy: &person, IsManual: true})
}

// ClearClass drops what a person or a classifier said of a take's claim. The input's own values remain.
func ClearClass(ctx context.Context, env ingest.Env, take Identity) (Standing, error) {
	return learnClass(ctx, env, take, Class{})
}

func learnClass(ctx context.Context, env ingest.Env, take Identity, class Class) (Standing, error) {
	class.Claim = take.Claim
	if err := ingest.Learn(ctx, env, classFormat, class); err != nil {
		return Standing{}, err
	}
	return standingOf(ctx, env.DB, take)
}

// removal takes back the event that added a take.
type removal struct {
	ingest.Derived
	TakeID int64 `json:"take_id"`
}

var removalFormat = ingest.Learned[removal]("take removal", "take_removals", takeFormat.Settle...)

// Remove drops a take that was added or proposed in calib. Its row number is never used again.
func Remove(ctx context.Context, env ingest.Env, take Identity) error {
	type origin struct {
		TakeID, Line int64
		Path         *string
	}
	return env.DB.Tx(ctx, func() error {
		from, err := store.One[origin](ctx, env.DB,
			"SELECT take_id, line, path FROM current_takes JOIN events ON events.id = take_id WHERE page_slug = ? AND row_num = ?", take.PageSlug, take.RowNum)
		if err != nil {
			return err
		}
		if from.Path != nil {
			return fmt.Errorf("%s was read from %s:%d, and calib changes no source; delete it there and run `calib ingest`", take.ID(), *from.Path, from.Line)
		}
		return ingest.Learn(ctx, env, removalFormat, removal{TakeID: from.TakeID})
	})
}
