package takes

import (
	"cmp"
	"context"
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
		if take.ResolvedQuality != nil {
			env.Console.Warnf("%v", alreadyResolved(take.Identity, *take.ResolvedQuality))
			continue
		}
		evidence, err := FindEvidence(ctx, env.DB, take.Identity)
		if err != nil {
			return graded, err
		}
		env.Console.Show(brief(fmt.Sprintf("%d of %d", i+1, len(candidates)), take, evidence))
		answer, err := env.Console.Choose(ctx, "How did it turn out?", slices.Concat(Qualities, []string{"quit", "skip"})...)
		switch {
		case err != nil:
			env.Console.Show("") // the question's line was never ended
			return graded, ctx.Err()
		case answer == "quit":
			return graded, nil
		case answer == "skip":
			continue
		}
		how := Resolution{ResolvedQuality: &answer, ResolvedBy: &person}
		if take.DueDate != nil && answer != unresolvable {
			how.OutcomeDate = askDate(ctx, env.Console)
		}
		// The grade has been given, even if the run was interrupted at the date.
		if err := Resolve(context.WithoutCancel(ctx), env, take.Identity, how, false); err != nil {
			return graded, err
		}
		if graded++; ctx.Err() != nil {
			break
		}
	}
	return graded, ctx.Err()
}

// brief lays out all that a person needs to judge a take. It leaves out the weight, which would sway them.
func brief(place string, take Candidate, evidence Evidence) string {
	heading := fmt.Sprintf("%s: %s, held by %s", place, take.ID(), take.Holder)
	if take.SinceDate != nil {
		heading += " since " + *take.SinceDate
	}
	if take.DueDate != nil {
		heading += ", due " + *take.DueDate
	}
	text := "\n" + render.Wrap(heading, "") + "\n" + render.Wrap(take.Claim, "  ") + "\n"
	for line := range strings.SplitSeq(cmp.Or(evidence.String(), noEvidence), "\n") {
		text += "\n" + render.Wrap(line, "    ") + "\n"
	}
	return text
}

func askDate(ctx context.Context, out *console.Console) *string {
	for {
		answer, err := out.Ask(ctx, "When did it happen? (YYYY-MM or YYYY-MM-DD; empty if it did not, or you don't know)")
		if err != nil {
			out.Show("")
		}
		if answer == "" {
			return nil
		}
		date, err := timestamp.ParseDate(answer, timestamp.Unknown)
		if err == nil {
			return new(date.String())
		}
		out.Sayf("%v", err)
	}
}
