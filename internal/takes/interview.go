package takes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/calib/calib/internal/console"
	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/timestamp"
)

// Interview shows a person each take with its evidence, and keeps each answer at once. It returns how many they graded.
func Interview(ctx context.Context, env ingest.Env, person string, candidates []Candidate) (graded int, err error) {
	for i, take := range candidates {
		evidence, err := FindEvidence(ctx, env.DB, take.Identity)
		if err != nil {
			return graded, err
		}
		heading := fmt.Sprintf("%d of %d: %s, held by %s since %s", i+1, len(candidates), take.ID(), take.Holder, cmp.Or(ingest.Value(take.SinceDate), "some time"))
		env.Console.Show("\n" + render.Wrap(heading, "") + "\n" + render.Wrap(take.Claim, "  ") + "\n")
		for line := range strings.SplitSeq(cmp.Or(evidence.String(), "No later page bears on it."), "\n") {
			env.Console.Show(render.Wrap(line, "    ") + "\n")
		}
		answer, err := env.Console.Choose(ctx, "How did it turn out?", slices.Concat(Qualities, []string{"quit", "skip"})...)
		switch {
		case answer == "quit" || errors.Is(err, console.ErrNoAnswer):
			return graded, nil
		case err != nil:
			return graded, err
		case answer == "skip":
			continue
		}
		how := Resolution{ResolvedQuality: &answer, ResolvedBy: &person}
		if take.DueDate != nil && answer != unresolvable {
			if how.OutcomeDate, err = askDate(ctx, env.Console); err != nil {
				return graded, err
			}
		}
		if err := Resolve(ctx, env, take.Identity, how, false); err != nil {
			return graded, err
		}
		graded++
	}
	return graded, nil
}

func askDate(ctx context.Context, out *console.Console) (*string, error) {
	for {
		// Input that ends here leaves the date out, and keeps the grade.
		answer, _ := out.Ask(ctx, "When did it happen? (YYYY-MM or YYYY-MM-DD; empty if it did not, or you don't know)")
		if answer == "" {
			return nil, ctx.Err()
		}
		if date, err := timestamp.ParseDate(answer, timestamp.Unknown); err == nil {
			return new(date.String()), nil
		}
	}
}
