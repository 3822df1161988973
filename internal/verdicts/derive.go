package verdicts

import (
	"context"
	"slices"

	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/internal/subject"
)

// derivation is what follows from ledgers and histories together.
var derivation = &subject.Derivation{
	Name: "gated paths", Version: 1, Steps: slices.Concat(firingSteps, []string{"gated_paths_check"}),
	Rebuild: func(ctx context.Context, db *store.DB) error {
		return db.Exec(ctx, "DELETE FROM meta WHERE key = 'gated_paths_checked'; DELETE FROM predicate_firings")
	},
	Update: update,
}

var firingSteps = []string{"predicates_gather_stale", "predicates_index", "predicates_fire", "predicates_keep"}

func update(ctx context.Context, db *store.DB) error {
	steps := []string{"verdicts_mark"}
	if hasAny, err := hasPredicates(ctx, db); err != nil {
		return err
	} else if hasAny {
		steps = append(steps, firingSteps...)
	}
	if err := db.Steps(ctx, steps); err != nil {
		return err
	}
	return checkPaths(ctx, db)
}

// hasPredicates lets their steps be skipped. Even with nothing to do, those would be most of the work for a small ledger.
func hasPredicates(ctx context.Context, db *store.DB) (bool, error) {
	return store.One[bool](ctx, db, "SELECT EXISTS (SELECT 1 FROM predicate_rows) OR EXISTS (SELECT 1 FROM predicate_firings)")
}
