package queries_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// splitTables makes each run a repository, whose changes lie before or after time 1.
const splitTables = `UPDATE settings SET split_us = 1;
	CREATE TABLE change_fates (change_id INTEGER PRIMARY KEY, repo_id, merged_us, class, failed, is_merge DEFAULT 0, is_settled DEFAULT 1);
	CREATE VIEW change_facts AS SELECT change_id, 1 AS pull_request FROM change_fates;
	CREATE VIEW commit_rows AS SELECT change_id AS id, 1 + is_merge AS parent_count FROM change_fates;
	CREATE VIEW repos AS SELECT DISTINCT repo_id AS id, repo_id AS name FROM change_fates;
	CREATE VIEW selected_repos AS SELECT 1;`

// splitRuns gives, for each of 40 runs, what --split finds and whether the plain rate rose by half.
func splitRuns(t *testing.T, largeShareAfter, factorAfter float64) string {
	random := rand.New(rand.NewPCG(4, 4))
	var rows []string
	for i := range 40 * 1200 {
		side, largeShare, rate := i%2, 0.2, 0.04
		if side == 1 {
			largeShare, rate = largeShareAfter, rate*factorAfter
		}
		isLarge := random.Float64() < largeShare
		if isLarge {
			rate *= 6
		}
		rows = append(rows, fmt.Sprintf("(%d, %d, %t, %t)", 1+i/1200, side, isLarge, random.Float64() < rate))
	}
	in := newTables(t, splitTables+"INSERT INTO change_fates (repo_id, merged_us, class, failed) VALUES "+strings.Join(rows, ", "))
	return strings.Join(in.through("change_split", fmt.Sprintf(
		"SELECT versus_before, iif(rate_after > 1.5 * rate_before, 'rose', ''), iif(%v BETWEEN ratio_low AND ratio_high, 'covered', '') FROM result", factorAfter)), "\n")
}

func TestASplitFindsAPlantedDoubling(t *testing.T) {
	found := splitRuns(t, 0.2, 2)
	t.Logf("of 40 runs, %d find it and %d cover it", strings.Count(found, "worse"), strings.Count(found, "covered"))
	if strings.Count(found, "worse") < 36 || strings.Count(found, "covered") < 36 {
		t.Errorf("got:\n%s", found)
	}
}

func TestASplitFindsNothingWhenOnlyTheClassesShift(t *testing.T) {
	found := splitRuns(t, 0.7, 1)
	t.Logf("of 40 runs, the rate rose in %d, and %d find nothing", strings.Count(found, "rose"), strings.Count(found, "null"))
	if strings.Count(found, "rose") < 36 || strings.Count(found, "null") < 36 {
		t.Errorf("got:\n%s", found)
	}
}

func TestASplitWeighsItsClasses(t *testing.T) {
	// Repository 1 has (2 * 10 / 30 + 6 * 20 / 30) / (1 * 20 / 30 + 4 * 10 / 30). In 2 the failures stop, and merge commits begin.
	newTables(t, splitTables+`
		WITH RECURSIVE numbers (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM numbers WHERE i < 20),
		planted (repo_id, side, class, n, failures) AS (VALUES
			(1, 0, 'a', 10, 1), (1, 1, 'a', 20, 2), (1, 0, 'b', 20, 4), (1, 1, 'b', 10, 6), (2, 0, 'a', 20, 8), (2, 1, 'a', 20, 0), (3, 0, 'a', 5, 1))
		INSERT INTO change_fates (repo_id, merged_us, class, failed, is_merge)
		SELECT repo_id, side, class, i <= failures, repo_id = 2 AND side FROM planted JOIN numbers ON i <= n`).
		expect("change_split", "repo, round(ratio, 3), versus_before, merging", "1 2.333 null null", "2 0 better merge commits", "3 null null null")
}
