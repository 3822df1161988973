package queries_test

import (
	"database/sql"
	"fmt"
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
	in := tables{t, db}
	in.exec("CREATE TABLE settings AS " + queries.Named("settings").SQL + script)
	return in
}

func (in tables) exec(script string) {
	in.t.Helper()
	if _, err := in.db.ExecContext(in.t.Context(), script); err != nil {
		in.t.Fatal(err)
	}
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
		CREATE TABLE commit_diffs AS SELECT DISTINCT id AS commit_id, 500 AS size, size AS code_lines FROM planted;
		CREATE TABLE commit_paths AS SELECT id AS commit_id, 1 AS path_id FROM commit_rows;
		CREATE TABLE path_kinds AS SELECT 1 AS path_id, 1 AS repo_id, 'code' AS kind;
		CREATE TABLE blames AS SELECT 0.75 AS probability FROM planted;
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
		expect("change_fates", "change_id, is_settled, failed, expected_rate, expected_doubt, (SELECT days_to_repair FROM counted_blames WHERE blame_id = first_fault_id)",
			"1 1 1 0.5 0.125 30", "2 1 0 0.5 0.125 null", "3 1 1 1 0.25 1", "4 1 0 0 0 null", "5 1 0 0 0 null", "6 0 null null null 1")
}
