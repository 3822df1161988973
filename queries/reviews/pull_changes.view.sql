-- version: 1
-- The changes that each pull request landed as. One that was rebased is several: its merge commit and, before that, the
-- commits that it listed or, if it listed none, those that were committed in the same moment. One row per pull request and change.
WITH RECURSIVE landings (pull_id, change_id, last_change_id, repo_id, landing, committed_us, may_be_rebased) AS (
    SELECT
        pull_rows.id, change.id, change.id, change.repo_id, change.landing, change.committed_us,
        change.parent_count = 1 AND coalesce(commit_count, 2) > 1
            AND NOT EXISTS (SELECT 1 FROM commit_titles WHERE commit_id = change.id AND pull_request IS NOT NULL)
    FROM pull_rows
    CROSS JOIN commit_rows AS merge ON merge.hash = merge_hash
    CROSS JOIN commit_rows AS change ON landed_as(change, merge)
    WHERE merged_us IS NOT NULL
    UNION ALL
    SELECT pull_id, earlier.id, last_change_id, earlier.repo_id, earlier.landing, landings.committed_us, 1
    FROM landings
    CROSS JOIN commit_rows AS earlier ON earlier.repo_id = landings.repo_id AND earlier.landing = landings.landing - 1 AND earlier.is_mainline = 1
    WHERE may_be_rebased AND earlier.parent_count = 1
        AND NOT EXISTS (SELECT 1 FROM pull_rows WHERE merge_hash = earlier.hash)
        AND NOT EXISTS (SELECT 1 FROM commit_titles WHERE commit_id = earlier.id AND pull_request IS NOT NULL)
        AND coalesce(
            (SELECT max(authored_us = earlier.authored_us) FROM pull_commits WHERE pull_commits.pull_id = landings.pull_id),
            abs(earlier.committed_us - landings.committed_us) <= 10e6)
)

SELECT pull_id, change_id, change_id = last_change_id AS is_last, last_change_id FROM landings;
