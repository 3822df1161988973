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
		SELECT reviewer, n <= failures AS failed, n <= seen AS risk, n <= seen_by_size AS size, 0.2 AS expected_rate, NULL AS is_stale,
		       '0-9' AS class, 0 AS expected_doubt
		FROM reviewers, changes`,
		"reviewer || ': ' || finding || iif(auc > size_auc, ', with the higher AUC', '')",
		[]string{
			"ahead: adds to size, with the higher AUC", "far ahead: better than size, with the higher AUC",
			"nine failures: too few", "ten failures: better than size, with the higher AUC",
		})
}

func TestADoubtfulSuspectIsNotNamed(t *testing.T) {
	expectColumn(t, "line_culprits", `
		CREATE TEMP VIEW suspect_ranks (fix_id, rank, suspect_id, evidence, probability) AS
		VALUES (1, 1, 10, 'blame', 0.29), (2, 1, 20, 'blame', 0.3), (3, 1, 30, 'blame', 0.5), (3, 2, 31, 'blame', 0.4)`,
		"culprit_id", []string{"20", "30"})
}

func TestTheJudgeIsAskedFirstAboutWhatDecidesARecentFailure(t *testing.T) {
	const given = `
		CREATE TEMP VIEW planted (id, day, days_to_repair, status) AS VALUES
			(1, 390, 30, 'counted'), (2, 380, 1, 'counted'), (3, 395, 1, 'doubtful'), (4, 200, 1, 'counted'), (5, 399, 31, 'counted'), (6, 400, 1, 'cleared');
		CREATE TEMP VIEW blames AS SELECT *, id AS fix_id, 1 AS repo_id, 'blame' AS evidence, day * 86400000000 AS repaired_us FROM planted;
		CREATE TEMP VIEW commit_rows AS SELECT id, repo_id, 'h' || id AS hash, repaired_us AS committed_us FROM blames;
		CREATE TEMP VIEW source_rows (id, path) AS VALUES (1, 'shop');
		CREATE TEMP VIEW selected_repos AS SELECT id FROM source_rows`
	inOrder := []string{"1", "2", "3", "4", "5"}
	for most := 1; most <= 6; most++ {
		t.Run(fmt.Sprint(most), func(t *testing.T) {
			expectColumn(t, "repairs_to_judge", given, "id", inOrder[:min(most, len(inOrder))], sql.Named("most", most), sql.Named("is_audit", false))
		})
	}
}

func TestAChangeFailsOnlyIfThatIsLikelierThanNot(t *testing.T) {
	// With no doubt of the origin, a score of 0 is a probability of one half.
	expectColumn(t, "blames", `
		CREATE TEMP VIEW commit_rows (id, repo_id, landing, is_mainline, committed_us) AS SELECT value, 1, value, 1, 0 FROM json_each('[1,2,3,4,5,6]');
		CREATE TEMP VIEW due_changes AS SELECT repo_id, landing FROM commit_rows;
		CREATE TEMP VIEW change_commits AS SELECT id AS commit_id, id AS change_id, landing, 0 AS merged_us, 0 AS is_inner, 0 AS is_outer FROM commit_rows;
		CREATE TEMP VIEW fix_culprits AS
			SELECT repo_id, landing, id AS fix_id, iif(id < 6, 1, NULL) AS culprit_id, '' AS evidence, NULL AS reason, '' AS recognised_by FROM commit_rows WHERE id > 1;
		CREATE TEMP VIEW fault_scores (fix_id, culprit_id, score) AS VALUES (2, 1, 0), (3, 1, 0.04), (4, 1, 9);
		CREATE TEMP VIEW origin_scores AS SELECT fix_id, culprit_id, 99 AS score FROM fault_scores;
		CREATE TEMP VIEW blame_clearings (repo_id, landing, fix_id, culprit_id, reason) AS VALUES (1, 4, 4, 1, 'a copy')`,
		"concat_ws(' ', status, round(probability, 2), reason)", []string{"doubtful 0.5", "counted 0.51", "cleared a copy", "counted", "unknown"})
}

func TestAScorecardAccusesOnlyOnEvidence(t *testing.T) {
	// Each says 90% a hundred times. Chance explains from 85 to 95 hits.
	expectColumn(t, "scorecard", `
		CREATE TEMP VIEW errors AS
		WITH forecasters (name, hits, not_watched) AS (VALUES ('84', 84, 0), ('85', 85, 0), ('95', 95, 50), ('96', 96, 51), ('96 watched', 96, 50)),
		outcomes (outcome, unwatched) AS (VALUES (0, 0), (1, 0), (1, 1))
		SELECT 'verdicts' AS source, name, 0.9 AS probability, outcome, pow(0.9 - outcome, 2) AS squared_error, 0 AS presumed, unwatched,
		       CASE WHEN unwatched THEN not_watched WHEN outcome THEN hits - not_watched ELSE 100 - hits END AS n
		FROM forecasters, outcomes`,
		"name || ' ' || status || coalesce(' ' || calibration, '')",
		[]string{"84 ok overconfident", "85 ok", "95 ok", "96 unwatched", "96 watched ok underconfident"})
}
