package history

import (
	"fmt"
	"slices"

	"github.com/calib/calib/internal/render"
)

// Gap is something that makes the figures of some repositories less than whole.
type Gap struct {
	// Words say what, to any reader. The remedy is for whoever runs calib, and may hold a local path.
	Words, Remedy string
	// IsGrave is set if the rates cannot be taken at face value.
	IsGrave bool
}

// gapKinds describe a gap from the total of the repositories that it affects.
var gapKinds = []struct {
	affects  func(RepoCoverage) bool
	describe func(RepoCoverage) Gap
}{
	{func(c RepoCoverage) bool { return c.Changes > 0 && c.Repairs == 0 }, func(c RepoCoverage) Gap {
		return Gap{"no repairs were found, so no change can be seen to fail.", c.teach(), true}
	}},
	{func(c RepoCoverage) bool { return c.Changes > 0 && c.Repairs > 0 && c.HasFewRepairs }, func(c RepoCoverage) Gap {
		return Gap{fmt.Sprintf("calib found only %s in the whole history, so the rates are probably too low.", render.Count(c.Repairs, "repair")), c.teach(), true}
	}},
	{func(c RepoCoverage) bool { return c.IsUntraced }, func(c RepoCoverage) Gap { return c.untraced("may be far too low", true) }},
	{func(c RepoCoverage) bool { return !c.IsUntraced && c.Unsized > 0 }, func(c RepoCoverage) Gap { return c.untraced("may be a little low", false) }},
	{func(c RepoCoverage) bool { return c.Unweighed > 0 }, func(c RepoCoverage) Gap {
		return Gap{render.Count(c.Unweighed, "blame") + " from before the upgrade cannot be weighed, so the rates may be too high.", "Run `calib ingest`.", true}
	}},
	{func(c RepoCoverage) bool { return c.IsShallow }, func(RepoCoverage) Gap {
		return Gap{"the clone is shallow, so older changes are missing.", "Run `git fetch --unshallow` there.", false}
	}},
	{func(c RepoCoverage) bool { return c.IsStale && c.KnownUntil != nil }, func(c RepoCoverage) Gap {
		return Gap{fmt.Sprintf("the history is known only until %s.", *c.KnownUntil), "Run `git fetch` there, and then `calib ingest`.", false}
	}},
	{func(c RepoCoverage) bool { return c.IsSilent }, func(c RepoCoverage) Gap {
		return Gap{fmt.Sprintf("the history was busy and has been silent since %s, so it is known only until then, and its last changes do not settle.", *c.KnownUntil),
			"If work went on elsewhere, fetch it and run `calib ingest`.", false}
	}},
}

func (c RepoCoverage) teach() string {
	return fmt.Sprintf("If your team marks them its own way, run `calib ingest %s --fix-pattern REGEX`.", render.ShellQuote(c.Path))
}

func (c RepoCoverage) untraced(effect string, isGrave bool) Gap {
	return Gap{
		fmt.Sprintf("%s could not be sized and %d of %s could not be traced, so the rates %s.", render.Count(c.Unsized, "change"), c.Untraced, render.Count(c.Repairs, "repair"), effect),
		fmt.Sprintf("Both need the files' contents, which a blobless clone lacks, and a finished run of `calib ingest %s --blame`.", render.ShellQuote(c.Path)), isGrave,
	}
}

// FindGaps gives each gap once, for all the repositories that have it.
func (c Coverage) FindGaps() (gaps []Gap) {
	for _, kind := range gapKinds {
		if affected := slices.DeleteFunc(slices.Clone(c), func(repo RepoCoverage) bool { return !kind.affects(repo) }); len(affected) > 0 {
			total := affected.Total()
			gap := kind.describe(total)
			gap.Words = total.Repo + ": " + gap.Words
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

// Gaps say what makes the figures less than whole, and what to do about it.
func (c Coverage) Gaps() (sentences []string) {
	for _, gap := range c.FindGaps() {
		sentences = append(sentences, gap.Words+" "+gap.Remedy)
	}
	return sentences
}
