package history

import (
	"context"
	"fmt"
	"slices"

	"github.com/calib/calib/internal/ingest"
	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// LowerBound is what to bear in mind about any failure rate.
const LowerBound = "Every failure rate is a lower bound: it counts only the faults that were repaired and traced."

// mostNamed is how many repositories or groups a sentence names.
const mostNamed = 5

// RepoCoverage is how much the figures about one repository's changes rest on.
type RepoCoverage struct {
	Repo, Path                                    string
	Changes, Pending, Failed, Doubtful, Unsized   int
	Repairs, UnknownCulprits, Untraced, Unweighed int
	KnownUntil, LastMerged                        *string
	IsStale, IsSilent, IsShallow, HasFewRepairs   bool
	IsUntraced, IsBlind                           bool
	WithinDays                                    int
	RepoID                                        int64
	WebURL                                        *string
}

// Coverage is that of several repositories. It gives each caveat once for them all.
type Coverage []RepoCoverage

// ReadCoverage gives that of each selected repository.
func ReadCoverage(ctx context.Context, db *store.DB) (Coverage, error) {
	return store.Select[RepoCoverage](ctx, db, queries.SQL("change_coverage"))
}

// Total adds the counts up, and lists the names. Its dates are the latest.
func (c Coverage) Total() (total RepoCoverage) {
	if len(c) == 1 {
		return c[0]
	}
	var names []string
	for _, repo := range c {
		names, total.WithinDays = append(names, repo.Repo), repo.WithinDays
		total.Changes += repo.Changes
		total.Pending += repo.Pending
		total.Failed += repo.Failed
		total.Doubtful += repo.Doubtful
		total.Unsized += repo.Unsized
		total.Repairs += repo.Repairs
		total.UnknownCulprits += repo.UnknownCulprits
		total.Untraced += repo.Untraced
		total.Unweighed += repo.Unweighed
		total.KnownUntil, total.LastMerged = later(total.KnownUntil, repo.KnownUntil), later(total.LastMerged, repo.LastMerged)
	}
	if slices.ContainsFunc(c, func(repo RepoCoverage) bool { return ingest.Value(repo.KnownUntil) != ingest.Value(total.KnownUntil) }) {
		total.KnownUntil = new(*total.KnownUntil + " or earlier")
	}
	total.Repo, total.Path = render.List(names, mostNamed), "PATH"
	return total
}

func later(a, b *string) *string {
	if a == nil || b != nil && *b > *a {
		return b
	}
	return a
}

// Headline gives the rate of all the settled changes, or says why there is none.
func (c Coverage) Headline() string {
	all := c.Total()
	settled := all.Changes - all.Pending
	switch {
	case all.Changes == 0 && all.LastMerged != nil:
		return fmt.Sprintf("In %s, no change was merged in this period. The newest that calib has is from %s.", all.Repo, *all.LastMerged)
	case settled == 0:
		return fmt.Sprintf("In %s, no change is settled yet. A shorter --within, such as 7, settles them sooner.", all.Repo)
	}
	return fmt.Sprintf("In %s, %d of %s failed within %s (%s).", all.Repo, all.Failed, render.Count(settled, "settled change"),
		render.Count(all.WithinDays, "day"), render.Percent(new(float64(all.Failed)/float64(settled))))
}

// Basis says in a sentence or two what was counted.
func (c Coverage) Basis() string {
	all := c.Total()
	text := fmt.Sprintf("A change failed if a repair within %s more likely than not traces back to it. Too recent to tell: %d of %s.",
		render.Count(all.WithinDays, "day"), all.Pending, render.Count(all.Changes, "change"))
	if all.Repairs == 0 {
		return text
	}
	if all.Doubtful > 0 {
		text += fmt.Sprintf(" Blamed, but too doubtfully to count: %d.", all.Doubtful)
	}
	return text + fmt.Sprintf(" With no known culprit: %d of %s.", all.UnknownCulprits, render.Count(all.Repairs, "repair"))
}

// Untraced lists where the selected repositories are that have repairs whose lines are not traced.
func Untraced(ctx context.Context, db *store.DB) ([]string, error) {
	return store.Select[string](ctx, db, queries.SQL("repos_untraced"))
}
