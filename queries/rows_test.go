package queries_test

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	_ "github.com/calib/calib/internal/catalog" // for the SQL functions that it registers
	"github.com/calib/calib/queries"
)

// tables is a database in which plain tables stand in for whatever a rule reads.
type tables struct {
	t  *testing.T
	db *sql.DB
}

func newTables(t *testing.T, script string) tables {
	t.Parallel()
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	db.SetMaxOpenConns(1)
	if _, err := db.ExecContext(t.Context(), "CREATE TABLE settings AS "+queries.Named("settings").SQL+script); err != nil {
		t.Fatal(err)
	}
	return tables{t, db}
}

// through runs a query in which `result` holds the rows of a shipped file, and gives each row as one line.
func (in tables) through(name, query string) (lines []string) {
	in.t.Helper()
	rows, err := in.db.QueryContext(in.t.Context(), "WITH result AS ("+strings.TrimRight(queries.Named(name).SQL, ";\n")+") "+query)
	if err != nil {
		in.t.Fatal(err)
	}
	defer rows.Close()
	columns, _ := rows.Columns()
	for rows.Next() {
		cells, targets := make([]any, len(columns)), make([]any, len(columns))
		for i := range cells {
			targets[i] = &cells[i]
		}
		if err := rows.Scan(targets...); err != nil {
			in.t.Fatal(err)
		}
		lines = append(lines, strings.ReplaceAll(strings.TrimSpace(fmt.Sprintln(cells...)), "<nil>", "null"))
	}
	if err := rows.Err(); err != nil {
		in.t.Fatal(err)
	}
	return lines
}

func (in tables) expect(name, columns string, want ...string) {
	in.t.Helper()
	if diff := cmp.Diff(want, in.through(name, "SELECT "+columns+" FROM result")); diff != "" {
		in.t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

func TestScorecardFromErrors(t *testing.T) {
	newTables(t, `CREATE TABLE errors (name, probability, outcome, n, unwatched, source DEFAULT 's', presumed DEFAULT 0,
			squared_error AS ((probability - outcome) * (probability - outcome)));
		INSERT INTO errors (name, probability, outcome, n, unwatched) VALUES
			('bold', 0.89, 1, 71, 0), ('bold', 0.89, 0, 29, 0),
			('coin', 0.5, 1, 3, 0), ('coin', 0.5, 0, 2, 0),
			('edge in', 0.78, 1, 71, 0), ('edge in', 0.78, 0, 29, 0), -- Wilson's interval of 71 in 100 ends at 0.7899
			('edge out', 0.79, 1, 71, 0), ('edge out', 0.79, 0, 29, 0),
			('few', 0.9, 1, 4, 0),
			('shy', 0.6, 1, 90, 0), ('shy', 0.6, 0, 10, 0),
			('unseen', 0.9, 1, 3, 1), ('unseen', 0.9, 1, 2, 0),
			('wrong', 0.9, 0, 5, 0)`).
		expect("scorecard", "name, n, round(brier, 4), status, calibration",
			"bold 100 0.2383 ok overconfident", "coin 5 0.25 ok null", "edge in 100 0.2108 ok null", "edge out 100 0.2123 ok overconfident",
			"few 4 0.01 too few null", "shy 100 0.18 ok underconfident", "unseen 5 0.01 unwatched null", "wrong 5 0.81 miscalibrated overconfident")
}

func TestTheStrongestEvidenceNamesTheCulprit(t *testing.T) {
	newTables(t, `CREATE TABLE commit_rows AS SELECT value AS id, 'h' || value AS hash, 1 AS repo_id, 1 AS landing FROM json_each('[1,2,3,4,5,6,7,8,9,11,12,13,14,15,16]');
		CREATE TABLE due_changes AS SELECT 1 AS repo_id, 1 AS landing;
		CREATE TABLE repair_rows AS SELECT id AS fix_id, hash, repo_id, landing, 'title' AS recognised_by FROM commit_rows WHERE id <= 9;
		CREATE TABLE traced_fixes AS SELECT fix_id, 1 AS basis, NULL AS failure FROM repair_rows;
		CREATE TABLE commit_corrections AS SELECT 1 AS fix_id, 'culprit' AS word, 11 AS culprit_id, NULL AS why;
		CREATE TABLE named_culprit_rows AS
			SELECT fix_id, 12 AS culprit_id, 'revert' AS evidence, NULL AS reason FROM repair_rows WHERE fix_id <= 2
			UNION ALL SELECT fix_id, 13, 'trailer', NULL FROM repair_rows WHERE fix_id <= 3
			UNION ALL SELECT fix_id, 14, 'message', NULL FROM repair_rows WHERE fix_id <= 4;
		CREATE TABLE culprit_judgements AS SELECT 'h' || fix_id AS fix, 'culprit' AS word, 'h15' AS culprit, NULL AS why FROM repair_rows WHERE fix_id <= 5;
		CREATE TABLE line_culprits AS SELECT fix_id, 16 AS culprit_id, 'blame' AS evidence FROM repair_rows WHERE fix_id <> 7;
		CREATE TABLE repair_marks AS SELECT fix_id AS commit_id, 'it' AS undone FROM repair_rows WHERE fix_id >= 8;
		CREATE TABLE outer_merges (merge_id, changes, is_change, bulk_id);
		CREATE TABLE suspect_rows (fix_id, suspect_id, changed_lines, restored_lines, added_lines, removed_lines);
		INSERT INTO suspect_rows VALUES (6, 16, 6, 4, 6, 4), (8, 16, 4, 2, 6, 4), (9, 16, 4, 1, 6, 4)`).
		expect("fix_culprits", "fix_id, culprit_id, evidence",
			"1 11 person", "2 12 revert", "3 13 trailer", "4 14 message", "5 15 judge", "6 16 blame", "7 null unknown", "8 16 revert", "9 16 blame")
}

func TestEveryChangeHasTheSameTimeToFail(t *testing.T) {
	// Day 0 is 1 January 1970, so day 365 begins another year. The history is known until day 430.
	newTables(t, `CREATE TABLE repos AS SELECT 1 AS id, 430 * 86400000000 AS known_us;
		CREATE TABLE repo_names AS SELECT 1 AS repo_id, 'shop' AS name;
		CREATE TABLE planted (id, day, size, days_to_repair);
		INSERT INTO planted VALUES (1, 0, 9, 30), (2, 1, 0, 30.01), (3, 2, 10, 2), (3, 2, 10, 1), (4, 365, 9, NULL), (5, 400, 49, NULL), (6, 401, 49, 1);
		CREATE TABLE commit_rows AS SELECT DISTINCT
			id, 1 AS repo_id, id AS landing, day * 86400000000 AS committed_us, 1 AS is_mainline, 0 AS is_edge, '' AS hash, '' AS subject FROM planted;
		CREATE TABLE commit_diffs AS SELECT DISTINCT id AS commit_id, size FROM planted;
		CREATE INDEX commit_diffs_sizes ON commit_diffs (commit_id, size);
		CREATE TABLE due_changes AS SELECT repo_id, landing FROM commit_rows;
		CREATE TABLE commit_titles (commit_id, title, pull_request);
		CREATE TABLE change_commits AS SELECT repo_id, landing, id AS change_id, id AS commit_id, committed_us AS merged_us, 1 AS is_content FROM commit_rows;
		CREATE TABLE change_authors (repo_id, landing, change_id, author, is_bot);
		CREATE TABLE change_agents (repo_id, landing, change_id, agent, model);
		CREATE TABLE pull_changes (pull_id, change_id, is_last);
		CREATE TABLE pull_rows (id, number);
		CREATE TABLE change_facts AS `+queries.Named("change_facts").SQL+`
		CREATE TABLE counted_blames AS
			SELECT id AS change_id, id AS culprit_id, days_to_repair, rowid AS fix_id, rowid AS blame_id, (day + days_to_repair) * 86400000000 AS repaired_us
			FROM planted WHERE days_to_repair IS NOT NULL`).
		expect("change_fates", "change_id, is_settled, failed, expected_rate, (SELECT days_to_repair FROM counted_blames WHERE blame_id = first_fault_id)",
			"1 1 1 0.5 30", "2 1 0 0.5 null", "3 1 1 1 1", "4 1 0 0 null", "5 1 0 0 null", "6 0 null null 1")
}

const reviewsTable = `CREATE TABLE reviews (reviewer, risk, size, failed, level AS ('level ' || risk), is_settled AS (failed IS NOT NULL),
	origin AS (iif(reviewer = 'gate', 'ledger', 'pull request')), expected_rate DEFAULT 0.1, is_stale);`

type alikeReviews struct {
	reviewer           string
	risk               float64
	size, failed, held int
}

func insertReviews(groups ...alikeReviews) string {
	var values []string
	for _, g := range groups {
		for i := range g.failed + g.held {
			values = append(values, fmt.Sprintf("('%s', %v, %d, %t)", g.reviewer, g.risk, g.size, i < g.failed))
		}
	}
	return "INSERT INTO reviews (reviewer, risk, size, failed) VALUES " + strings.Join(values, ", ") + ";"
}

func TestEachFindingAboutAReviewer(t *testing.T) {
	// With 15 of 20 rightly placed on each side, DeLong's variance is 2 * (15 * 0.125² + 5 * 0.375²) / 19 / 20.
	newTables(t, reviewsTable+insertReviews(
		alikeReviews{"a knows", 0, 5, 5, 15}, alikeReviews{"a knows", 1, 5, 15, 5},
		alikeReviews{"b counts lines", 0, 5, 5, 15}, alikeReviews{"b counts lines", 1, 500, 15, 5},
		alikeReviews{"c is backwards", 1, 5, 5, 15}, alikeReviews{"c is backwards", 0, 5, 15, 5},
		alikeReviews{"d approves", 0, 5, 20, 20},
		alikeReviews{"e saw nine fail", 0, 5, 0, 31}, alikeReviews{"e saw nine fail", 1, 5, 9, 0},
	)+"INSERT INTO reviews (reviewer, risk, size) VALUES ('d approves', 1, 5)").
		expect("reviewer_scores", "reviewer, reviews, pending, failed, auc, round(auc_low, 4), size_auc, finding",
			"d approves 40 1 20 null null null one level",
			"a knows 40 0 20 0.75 0.6123 0.5 better than size",
			"b counts lines 40 0 20 0.75 0.6123 0.75 no better than size",
			"c is backwards 40 0 20 0.25 0.1123 0.5 no signal",
			"e saw nine fail 40 0 9 null null null too few")
}

func TestLevelsAddUpFromTheSafest(t *testing.T) {
	newTables(t, reviewsTable+insertReviews(
		alikeReviews{"bot", 2, 5, 5, 5}, alikeReviews{"bot", 0, 5, 0, 20}, alikeReviews{"bot", 1, 5, 3, 7},
		alikeReviews{"gate", 0.09, 5, 1, 1}, alikeReviews{"gate", 0.11, 5, 0, 2}, alikeReviews{"gate", 0.15, 5, 1, 0},
	)).expect("reviewer_levels", "reviewer, level, reviews, failed, share_up_to, rate_up_to, round(rate_up_to_high, 3)",
		"bot level 0 20 0 0.5 0 0.161", "bot level 1 10 3 0.75 0.1 0.256", "bot level 2 10 5 1 0.2 0.348",
		"gate risk 0.10 4 1 0.8 0.25 0.699", "gate risk 0.15 1 1 1 0.4 0.769")
}

func TestAReviewerWhoGuessesSeldomHasASignal(t *testing.T) {
	const guessers = 400
	random := rand.New(rand.NewPCG(1, 1))
	var groups []alikeReviews
	for guesser := range guessers {
		levels := make([]alikeReviews, 2+guesser%5)
		for range 60 + random.IntN(100) {
			// Low levels are the commoner, as with real bots.
			if level := &levels[min(random.IntN(len(levels)), random.IntN(len(levels)))]; random.Float64() < 0.2 {
				level.failed++
			} else {
				level.held++
			}
		}
		for risk, level := range levels {
			groups = append(groups, alikeReviews{fmt.Sprint(guesser), float64(risk), 5, level.failed, level.held})
		}
	}
	in := newTables(t, reviewsTable+insertReviews(groups...))
	findings := in.through("reviewer_scores", "SELECT finding FROM result WHERE auc IS NOT NULL")
	signals := len(findings) - strings.Count(strings.Join(findings, "\n"), "no signal")
	t.Logf("%d of %d have a signal", signals, len(findings))
	if len(findings) < guessers*9/10 || signals > len(findings)/20 {
		t.Errorf("%d of the %d guessers that were measured have a signal", signals, len(findings))
	}
}
