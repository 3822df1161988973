package history

import (
	"context"
	"fmt"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// LowerBound is what to bear in mind about any failure rate.
const LowerBound = "Every failure rate is a lower bound: it counts only the faults that were repaired and traced."

// Coverage is how much the figures about one repository's changes rest on.
type Coverage struct {
	Repo, Path                                    string
	Changes, Pending, Doubtful, Unsized           int
	Repairs, UnknownCulprits, Untraced, Unweighed int
	KnownUntil, LastMerged                        *string
	IsStale, IsShallow, HasFewRepairs             bool
	WithinDays                                    int
}

// ReadCoverage gives that of each selected repository.
func ReadCoverage(ctx context.Context, db *store.DB) ([]Coverage, error) {
	return store.Select[Coverage](ctx, db, queries.SQL("change_coverage"))
}

// Basis says in a sentence or two what was counted.
func (c Coverage) Basis() string {
	if c.Changes == 0 && c.LastMerged != nil {
		return fmt.Sprintf("%s: no change was merged in this period. The newest that calib has is from %s.", c.Repo, *c.LastMerged)
	}
	text := fmt.Sprintf("%[1]s: a change failed if a repair within %[2]s more likely than not traces back to it. Too recent to tell: %[4]d of %[3]s.",
		c.Repo, render.Count(c.WithinDays, "day"), render.Count(c.Changes, "change"), c.Pending)
	if c.Repairs == 0 {
		return text
	}
	if c.Doubtful > 0 {
		text += fmt.Sprintf(" Blamed, but too doubtfully to count: %d.", c.Doubtful)
	}
	return text + fmt.Sprintf(" With no known culprit: %[2]d of %[1]s.", render.Count(c.Repairs, "repair"), c.UnknownCulprits)
}

// Gaps say what makes the figures less than whole, and what to do about it.
func (c Coverage) Gaps() (gaps []string) {
	say := func(format string, args ...any) { gaps = append(gaps, c.Repo+": "+fmt.Sprintf(format, args...)) }
	path := render.ShellQuote(c.Path)
	if c.Repairs == 0 && c.Changes > 0 {
		say("no repairs were found, so no change can be seen to fail. If your team marks them its own way, run `calib ingest %s --fix-pattern REGEX`.", path)
	} else if c.HasFewRepairs && c.Changes > 0 {
		say("calib found only %s in the whole history, so the rates are probably too low. "+
			"If your team marks them its own way, run `calib ingest %s --fix-pattern REGEX`.", render.Count(c.Repairs, "repair"), path)
	}
	if c.Unsized > 0 {
		say("%s could not be sized and %s could not be traced, so the rates may be too low. "+
			"Both need the files' contents, which a blobless clone lacks, and a finished run of `calib ingest %s --blame`.",
			render.Count(c.Unsized, "change"), render.Count(c.Untraced, "repair"), path)
	}
	if c.Unweighed > 0 {
		say("%s from before the upgrade cannot be weighed, so the rates may be too high; run `calib ingest`.", render.Count(c.Unweighed, "blame"))
	}
	if c.IsShallow {
		say("the clone is shallow, so older changes are missing; run `git fetch --unshallow` there.")
	}
	if c.IsStale && c.KnownUntil != nil {
		say("the history is known only until %s; run `git fetch` there, and then `calib ingest`.", *c.KnownUntil)
	}
	return gaps
}

// Untraced lists where the selected repositories are that have repairs whose lines are not traced.
func Untraced(ctx context.Context, db *store.DB) ([]string, error) {
	return store.Select[string](ctx, db, queries.SQL("repos_untraced"))
}
