-- version: 3
-- refills: (repo_id, landing) IN stale_changes
-- The commits that each stored pull request landed as, each of which is a change. One that was rebased is several: its merge commit
-- and, before that, the commits that it listed or, if it listed none, those that were committed in the same moment. `landing`
-- is the last one's. Reviews count until `landed_us`. One row per pull request and change.
WITH RECURSIVE commits AS MATERIALIZED (
    SELECT repo_id, landing, id, hash, is_mainline, merged_by
    FROM (SELECT 1 FROM pull_rows LIMIT 1) CROSS JOIN due_changes CROSS JOIN commit_rows USING (repo_id, landing)
),

-- A bot that pushes the commit itself only closes the pull request. The first commit with its number landed it.
by_number AS MATERIALIZED (
    SELECT pull_rows.id AS pull_id, min(commit_id) AS commit_id, repo_id, landing
    FROM (SELECT 1 FROM commits LIMIT 1)
    CROSS JOIN numbered_commits
    CROSS JOIN pull_rows USING (number)
    CROSS JOIN commit_rows ON commit_rows.id = commit_id
    CROSS JOIN repos ON repos.id = repo_id
    WHERE (merged_us IS NULL OR merge_hash IS NULL) AND is_pull_of(pull_rows, repos) AND lands_a_change(commit_rows)
        -- A commit that came long after it was closed took its place.
        AND (is_own OR coalesce(committed_us <= closed_us + (SELECT days_us(late_review_days) FROM settings), 1))
    GROUP BY pull_rows.id, repo_id
),

landed (pull_id, commit_id) AS MATERIALIZED (
    SELECT pull_rows.id, coalesce(
        -- GitHub may give the merge of a whole batch, or of a release.
        (
            SELECT max(id) FROM commit_titles CROSS JOIN commit_rows ON id = commit_id
            WHERE pull_request = number AND (+repo_id, +landing) = (commits.repo_id, commits.landing) AND lands_a_change(commit_rows)
        ),
        -- Of a branch that was merged by hand, it may give the last commit.
        (SELECT id FROM commit_rows WHERE head_hash = merge_hash AND id = commits.id + 1 AND hash = commits.merged_by AND parent_count = 2),
        commits.id)
    FROM commits CROSS JOIN pull_rows ON merge_hash = hash
    WHERE merged_us IS NOT NULL
    UNION ALL
    SELECT pull_id, commit_id FROM by_number WHERE (repo_id, landing) IN due_changes
),

parts (repo_id, landing, pull_id, change_id, last_change_id, last_us, landed_us, merged_by, may_be_rebased) AS (
    SELECT
        repo_id, landing, pull_id, change.id, change.id, committed_us,
        coalesce(merged_us, min(closed_us, committed_us + (SELECT days_us(late_review_days) FROM settings)), committed_us), merged_by,
        parent_count = 1 AND coalesce(commit_count, 2) > 1 AND pull_request IS NULL
    FROM landed
    CROSS JOIN pull_rows ON pull_rows.id = pull_id
    CROSS JOIN commit_rows AS change ON change.id = commit_id
    CROSS JOIN commit_titles USING (commit_id)
    UNION ALL
    SELECT parts.repo_id, parts.landing, pull_id, earlier.id, last_change_id, last_us, landed_us, parts.merged_by, 1
    FROM parts
    CROSS JOIN commit_parents ON commit_id = change_id
    CROSS JOIN commit_rows AS earlier ON (earlier.hash, earlier.repo_id) = (parent_hash, parts.repo_id)
    WHERE may_be_rebased AND earlier.parent_count = 1 AND earlier.merged_by IS parts.merged_by
        AND NOT EXISTS (SELECT 1 FROM pull_rows WHERE merge_hash = earlier.hash)
        AND NOT EXISTS (SELECT 1 FROM commit_titles WHERE commit_id = earlier.id AND pull_request IS NOT NULL)
        AND earlier.id NOT IN (SELECT commit_id FROM by_number)
        AND coalesce(
            (SELECT max(authored_us = earlier.authored_us) FROM pull_commits WHERE pull_commits.pull_id = parts.pull_id),
            abs(earlier.committed_us - last_us) <= 10e6)
)

SELECT repo_id, landing, pull_id, change_id, change_id = last_change_id AS is_last, last_change_id, landed_us FROM parts;
