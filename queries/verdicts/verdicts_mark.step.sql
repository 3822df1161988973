-- version: 2
-- Marks as stale every verdict that a stale change might tie anew, or whose predicate it might fire. Marking too many
-- only costs time. A repository whose first change is stale is new or reads differently, so all are marked.
INSERT OR IGNORE INTO stale_verdicts SELECT event_id FROM (SELECT 1 FROM stale_changes WHERE landing = 1 LIMIT 1) CROSS JOIN verdict_rows;

WITH changes AS MATERIALIZED (SELECT * FROM stale_changes WHERE NOT EXISTS (SELECT 1 FROM stale_changes WHERE landing = 1)),

commits AS MATERIALIZED (SELECT id, hash, committed_us FROM changes CROSS JOIN commit_rows USING (repo_id, landing)),

names (hash, number) AS MATERIALIZED (
    SELECT hash, pull_request FROM commits CROSS JOIN commit_titles ON commit_id = id
    UNION ALL
    SELECT head_hash, number FROM commits CROSS JOIN pull_rows ON merge_hash = hash
    UNION ALL
    SELECT head_hash, number
    FROM (SELECT 1 FROM pull_rows, changes LIMIT 1) CROSS JOIN numbered_commits CROSS JOIN pull_rows USING (number)
    WHERE commit_id IN (SELECT id FROM commits)
),

touches AS (
    SELECT path_id, min(committed_us) - days_us(review_days) AS from_us, max(committed_us) + days_us(late_review_days) AS until_us
    FROM settings CROSS JOIN commits CROSS JOIN commit_paths ON commit_id = id
    GROUP BY path_id
)

INSERT OR IGNORE INTO stale_verdicts
SELECT verdict_id FROM changes CROSS JOIN verdict_changes USING (repo_id, landing)
UNION ALL
SELECT event_id FROM names CROSS JOIN verdict_rows ON commit_ref BETWEEN substr(names.hash, 1, 7) AND names.hash
UNION ALL
SELECT event_id FROM names CROSS JOIN verdict_rows ON pull_request = number
UNION ALL
SELECT verdict_id FROM touches CROSS JOIN verdict_paths USING (path_id) WHERE made_us BETWEEN from_us AND until_us
UNION ALL
SELECT verdict_id FROM checkable_predicates
WHERE EXISTS (SELECT 1 FROM changes) AND (due_us >= (SELECT min(committed_us) FROM commits)
    OR verdict_id IN (SELECT verdict_id FROM predicate_firings WHERE commit_id NOT IN (SELECT id FROM commit_rows)));
