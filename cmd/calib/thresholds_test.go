package main

import (
	"database/sql"
	"fmt"
	"testing"

	"github.com/calib/calib/internal/store"
	"github.com/calib/calib/queries"
)

// expectColumn runs one rule by itself. The TEMP views that are given stand in for what it reads.
func expectColumn(t *testing.T, rule, given, column string, want []string, args ...any) {
	t.Helper()
	t.Parallel()
	db, err := store.OpenMemory(t.Context())
	check(t, err)
	defer db.Close()
	check(t, db.Exec(t.Context(), given))
	text := queries.Named(rule).SQL
	got, err := store.Select[string](t.Context(), db, fmt.Sprintf("SELECT %s FROM (%s)", column, text[:len(text)-len(";\n")]), args...)
	check(t, err)
	expectSame(t, rule, want, got)
}

func TestAReviewerIsBetterThanSizeOnlyBeyondChance(t *testing.T) {
	// Size and the reviewer each see through most failures. "ahead" sees through one more, which luck could give it.
	expectColumn(t, "reviewer_scores", `
		CREATE TEMP VIEW reviews AS
		WITH RECURSIVE changes (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM changes WHERE n < 100),
		reviewers (reviewer, failures, seen, seen_by_size) AS (VALUES
			('ahead', 20, 15, 14), ('far ahead', 20, 19, 10), ('nine failures', 9, 9, 0), ('ten failures', 10, 10, 0))
		SELECT reviewer, n <= failures AS failed, n <= seen AS risk, n <= seen_by_size AS size, 0.2 AS expected_rate
		FROM reviewers, changes`,
		"reviewer || ': ' || finding || iif(auc > size_auc, ', with the higher AUC', '')",
		[]string{
			"ahead: no better than size, with the higher AUC", "far ahead: better than size, with the higher AUC",
			"nine failures: too few", "ten failures: better than size, with the higher AUC",
		})
}

func TestADoubtfulSuspectIsNotNamed(t *testing.T) {
	expectColumn(t, "line_culprits", `
		CREATE TEMP VIEW suspect_ranks (fix_id, rank, suspect_id, evidence, probability) AS
		VALUES (1, 1, 10, 'blame', 0.29), (2, 1, 20, 'blame', 0.3), (3, 1, 30, 'blame', 0.5), (3, 2, 31, 'blame', 0.4)`,
		"culprit_id", []string{"20", "30"})
}

func TestTheJudgeIsAskedAboutDoubtfulRepairsFirst(t *testing.T) {
	// The later repair would come first, were it as doubtful.
	expectColumn(t, "repairs_to_judge", `
		CREATE TEMP VIEW suspect_ranks (fix_id, rank, probability) AS VALUES (1, 1, 0.69), (2, 1, 0.7);
		CREATE TEMP VIEW commit_rows (id, repo_id, hash, committed_us) AS VALUES (1, 1, 'a', 100), (2, 1, 'b', 200);
		CREATE TEMP VIEW fix_culprits AS SELECT fix_id, 'blame' AS evidence FROM suspect_ranks;
		CREATE TEMP VIEW source_rows (id, path) AS VALUES (1, 'shop');
		CREATE TEMP VIEW selected_repos AS SELECT id FROM source_rows`,
		"id", []string{"1"}, sql.Named("most", 1), sql.Named("is_audit", false))
}

func TestAScorecardAccusesOnlyOnEvidence(t *testing.T) {
	// Each says 90% a hundred times. Chance explains from 85 to 95 hits.
	expectColumn(t, "scorecard", `
		CREATE TEMP VIEW errors AS
		WITH forecasters (name, hits, not_watched) AS (VALUES ('84', 84, 0), ('85', 85, 0), ('95', 95, 50), ('96', 96, 51)),
		outcomes (outcome, unwatched) AS (VALUES (0, 0), (1, 0), (1, 1))
		SELECT 'verdicts' AS source, name, 0.9 AS probability, outcome, pow(0.9 - outcome, 2) AS squared_error, 0 AS presumed, unwatched,
		       CASE WHEN unwatched THEN not_watched WHEN outcome THEN hits - not_watched ELSE 100 - hits END AS n
		FROM forecasters, outcomes`,
		"name || ' ' || status || coalesce(' ' || calibration, '')",
		[]string{"84 ok overconfident", "85 ok", "95 ok", "96 unwatched underconfident"})
}
