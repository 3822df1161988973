-- version: 1
-- refills: (repo_id, landing) IN stale_changes
-- The change that each commit belongs to: the nearest pull request that brought it in, or else the mainline commit that did.
-- A change is known by the commit that landed it. It `is_inner` if it lies behind a merge, and `is_outer` if others lie behind it.
-- The diffs of the commits marked `is_content` make up the change. One row per commit.
WITH RECURSIVE members (repo_id, landing, commit_id, hash, is_merge, change_id, merged_us, is_inner, merged_in_id) AS (
    SELECT repo_id, landing, id, hash, parent_count > 1, id, committed_us, 0, id
    FROM due_changes CROSS JOIN commit_rows USING (repo_id, landing)
    WHERE is_mainline = 1
    UNION ALL
    SELECT
        members.repo_id, members.landing, merged.id, merged.hash, parent_count > 1,
        coalesce(stored.change_id, worded.change_id, members.change_id),
        CASE
            WHEN worded.change_id = merged.id THEN worded.merged_us
            WHEN stored.change_id IS NOT NULL THEN committed_us
            ELSE coalesce(worded.merged_us, members.merged_us)
        END,
        is_inner OR coalesce(stored.change_id, worded.change_id) IS NOT NULL,
        members.change_id
    FROM members
    CROSS JOIN commit_rows AS merged ON merged_by = members.hash AND +merged.repo_id = members.repo_id
    LEFT JOIN inner_pulls AS worded ON worded.commit_id = merged.id
    LEFT JOIN pull_changes AS stored
        ON stored.change_id = merged.id AND stored.pull_id = (SELECT min(pull_id) FROM pull_changes WHERE change_id = merged.id)
    WHERE is_merge
),

outer_changes AS MATERIALIZED (SELECT DISTINCT merged_in_id FROM members WHERE change_id <> merged_in_id)

SELECT
    repo_id, landing, change_id, commit_id, merged_us, is_inner, change_id IN outer_changes AS is_outer,
    CASE
        WHEN change_id IN outer_changes THEN NOT is_merge AND EXISTS (SELECT 1 FROM commit_paths WHERE commit_id = members.commit_id)
        -- A merge's own diff is the best account of what it brought in, and tracing has measured it for these.
        WHEN NOT is_inner OR EXISTS (
            SELECT 1 FROM inner_pulls CROSS JOIN commit_titles USING (commit_id)
            WHERE commit_id = members.change_id AND change_id = commit_id AND NOT is_batched
        ) THEN commit_id = change_id
        ELSE NOT is_merge
    END AS is_content
FROM members;
