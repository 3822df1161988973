-- version: 2
-- refills: (repo_id, landing) IN stale_changes
-- The changes that each pull request landed as. One that was rebased is several: its merge commit and, before that, the
-- commits that it listed or, if it listed none, those that were committed in the same moment. `landing` is the last one's.
-- One row per pull request and change.
WITH RECURSIVE parts (repo_id, landing, pull_id, change_id, last_change_id, own_landing, merged_us, may_be_rebased) AS (
    SELECT
        due.repo_id, due.landing, pull_rows.id, change.id, change.id, due.landing, change.committed_us,
        change.parent_count = 1 AND coalesce(commit_count, 2) > 1
            AND NOT EXISTS (SELECT 1 FROM commit_titles WHERE commit_id = change.id AND pull_request IS NOT NULL)
    FROM due_changes AS due
    CROSS JOIN commit_rows AS merge USING (repo_id, landing)
    CROSS JOIN pull_rows ON merge_hash = merge.hash
    CROSS JOIN commit_rows AS change ON landed_as(change, due)
    WHERE pull_rows.merged_us IS NOT NULL AND EXISTS (SELECT 1 FROM pull_rows)
    UNION ALL
    SELECT parts.repo_id, parts.landing, pull_id, earlier.id, last_change_id, earlier.landing, merged_us, 1
    FROM parts
    CROSS JOIN commit_rows AS earlier ON (earlier.repo_id, earlier.landing, earlier.is_mainline) = (parts.repo_id, own_landing - 1, 1)
    WHERE may_be_rebased AND earlier.parent_count = 1
        AND NOT EXISTS (SELECT 1 FROM pull_rows WHERE merge_hash = earlier.hash)
        AND NOT EXISTS (SELECT 1 FROM commit_titles WHERE commit_id = earlier.id AND pull_request IS NOT NULL)
        AND coalesce(
            (SELECT max(authored_us = earlier.authored_us) FROM pull_commits WHERE pull_commits.pull_id = parts.pull_id),
            abs(earlier.committed_us - merged_us) <= 10e6)
)

SELECT repo_id, landing, pull_id, change_id, change_id = last_change_id AS is_last, last_change_id FROM parts;
