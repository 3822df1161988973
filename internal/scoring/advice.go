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
func gaps(ctx context.Context, db *store.DB) ([]string, error) {
	has, err := store.One[struct{ Verdicts, Repos, Commits, Fixes bool }](ctx, db, `
		SELECT EXISTS (SELECT 1 FROM verdict_rows) AS verdicts, EXISTS (SELECT 1 FROM repos) AS repos,
		       EXISTS (SELECT 1 FROM commit_rows) AS commits, EXISTS (SELECT 1 FROM fix_commits) AS fixes`)
	switch {
	case err != nil || !has.Verdicts || has.Fixes:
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
		if excluded.Reason == "in grace period" {
			advice = "A verdict is scored once a fix has had 30 days to appear; keep running calib, or look ahead with `--now DATE`."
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

// unwatched says how to cover verdicts that count as right only because nobody looked.
func unwatched(ctx context.Context, db *store.DB) ([]string, error) {
	type repo struct {
		Repo                  string
		Verdicts              int
		IsIngested, IsShallow bool
		KnownUntil            *string
		HasIrrefutable        bool
	}
	var advice []string
	err := store.Each(ctx, db, func(r repo) error {
		remedy := fmt.Sprintf("run `calib ingest PATH` on that repository, with `--name %s` if its directory has another name", render.ShellQuote(r.Repo))
		switch {
		case r.IsShallow:
			remedy = "the clone is shallow; run `git fetch --unshallow`, then `calib ingest && calib score --lookback-days 0`"
		case r.KnownUntil != nil:
			remedy = "its history is known only until " + *r.KnownUntil + "; run `git fetch` there, then `calib ingest && calib score`"
		case r.IsIngested && r.HasIrrefutable:
			remedy = "some name no files, commit or predicate, so no fix could refute them; record verdicts with --commit or --file"
		case r.IsIngested:
			remedy = "run `calib ingest && calib score --lookback-days 0` once"
		case r.Repo == "unknown":
			remedy = "run `calib ingest PATH` on their repository"
		}
		advice = append(advice, fmt.Sprintf("Unwatched: %s of %s, presumed right though not checked for the whole grace period; %s.",
			render.Count(r.Verdicts, "verdict"), r.Repo, remedy))
		return nil
	}, queries.SQL("unwatched_repos"))
	return advice, err
}
