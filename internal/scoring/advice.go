package scoring

import (
	"context"
	"fmt"
	"strings"

	"github.com/calib/calib/internal/render"
	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// gaps says what the database lacks for verdicts to be refuted, and what to do about it.
func gaps(ctx context.Context, db *store.DB, usesEvidence bool) ([]string, error) {
	has, err := store.One[struct{ Verdicts, Repos, Commits, Fixes, Repairs bool }](ctx, db, `
		SELECT EXISTS (SELECT 1 FROM verdict_rows) AS verdicts, EXISTS (SELECT 1 FROM repos) AS repos,
		       EXISTS (SELECT 1 FROM commit_rows) AS commits, EXISTS (SELECT 1 FROM fix_commits) AS fixes,
		       EXISTS (SELECT 1 FROM repair_rows) AS repairs`)
	switch {
	case err != nil || !has.Verdicts || has.Fixes || has.Repairs && usesEvidence:
		return nil, err
	case !has.Repos:
		return []string{"No repository is ingested, so nothing can refute a verdict. Run `calib ingest PATH` on each one that the verdicts are about."}, nil
	case !has.Commits:
		return []string{"The repository has no commits yet, so nothing can refute a verdict."}, nil
	}
	return []string{"No fixes were found in the history: calib looks for subjects like \"fix: …\" and merges of fix/ branches. " +
		"If your team marks fixes another way, run `calib ingest PATH --fix-pattern REGEX`."}, nil
}

const gitAlone = "`calib reviews` and `calib changes` answer from git alone."

// WhyEmpty says why the selection has no scored forecast, and what to do next.
func WhyEmpty(ctx context.Context, db *store.DB) (string, error) {
	type exclusion struct {
		Reason  string
		LeftOut int
	}
	exclusions, err := store.Select[exclusion](ctx, db, "SELECT * FROM exclusion_counts")
	if err != nil {
		return "", err
	}
	var counts []string
	advice := "`calib explain ID` tells one record's story, and the `exclusions` view lists them all."
	for _, excluded := range exclusions {
		counts = append(counts, fmt.Sprintf("%d %s", excluded.LeftOut, excluded.Reason))
		switch excluded.Reason {
		case "in grace period":
			advice = "A verdict is scored once a fix has had 30 days to appear; keep running calib, or look ahead with `--now DATE`."
		case "not settled":
			advice = "The history is not known for 30 days after their changes; fetch it, and run `calib ingest`."
		}
	}
	if len(counts) > 0 {
		return fmt.Sprintf("Nothing is scored yet; left out: %s. %s %s", strings.Join(counts, ", "), advice, gitAlone), nil
	}
	hasRecords, err := store.One[bool](ctx, db, "SELECT EXISTS (SELECT 1 FROM records)")
	if hasRecords {
		return "Nothing matches the filters; run `calib score` without them to see the names.", err
	}
	return "Nothing to score: no verdicts, takes or forecasts are ingested. Log a verdict with `calib record`, " +
		"or run `calib ingest PATH` on a ledger. " + gitAlone, err
}

// unwatchedGroup is a row of unwatched_repos.
type unwatchedGroup struct {
	Repo, UnwatchedBecause string
	Verdicts               int
	IsIngested, IsShallow  bool
	KnownUntil             *string
}

// unwatched says how to cover verdicts that count as right only because nothing could refute them.
func unwatched(ctx context.Context, db *store.DB) (advice []string, err error) {
	groups, err := store.Select[unwatchedGroup](ctx, db, queries.SQL("unwatched_repos"))
	var causes []string
	counts := map[string][]string{}
	for _, group := range groups {
		cause := group.cause()
		if counts[cause] == nil {
			causes = append(causes, cause)
		}
		counts[cause] = append(counts[cause], render.Count(group.Verdicts, "verdict")+" of "+group.Repo)
	}
	for _, cause := range causes {
		advice = append(advice, fmt.Sprintf("Unwatched: %s, presumed right though %s.", render.List(counts[cause], MostNamed), cause))
	}
	return advice, err
}

func (g unwatchedGroup) cause() string {
	switch g.UnwatchedBecause {
	case "names nothing":
		return "they name no files, commit or predicate, so no fix could refute them; record verdicts with --commit or --file"
	case "FAIL under walkback":
		return "walkback cannot refute a FAIL; by default, one that is recorded with --commit or --pull-request is judged by its change"
	case "amended":
		return "the work was amended afterwards, so nothing shows what would have become of it"
	case "not merged":
		return "the work is not known to have been merged; if you squash or rebase, record --pull-request too, and run `calib ingest --pulls`"
	}
	return "not checked for the whole grace period; " + g.remedy()
}

func (g unwatchedGroup) remedy() string {
	switch {
	case g.IsShallow:
		return "the clone is shallow; run `git fetch --unshallow`, then `calib ingest && calib score --lookback-days 0`"
	case g.KnownUntil != nil:
		return "its history is known only until " + *g.KnownUntil + "; run `git fetch` there, then `calib ingest && calib score`"
	case g.IsIngested:
		return "run `calib ingest && calib score --lookback-days 0` once"
	case g.Repo == "unknown":
		return "run `calib ingest PATH` on their repository"
	}
	return fmt.Sprintf("run `calib ingest PATH` on that repository, with `--name %s` if its directory has another name", render.ShellQuote(g.Repo))
}
