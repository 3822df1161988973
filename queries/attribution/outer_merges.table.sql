-- version: 1
-- refills: (repo_id, landing) IN stale_changes
-- The merges that bring in other changes, as a release does. `bulk_id` is the change that has nearly all of such a merge's
-- lines, which may be its own, or else null. One row per merge.
WITH RECURSIVE enclosed (repo_id, landing, merge_id, commit_id, hash) AS (
    SELECT change_commits.repo_id, change_commits.landing, id, id, hash
    FROM due_changes CROSS JOIN change_commits USING (repo_id, landing) CROSS JOIN commit_rows ON id = commit_id
    WHERE is_outer AND change_id = commit_id
    UNION ALL
    SELECT enclosed.repo_id, enclosed.landing, merge_id, id, merged.hash
    FROM enclosed CROSS JOIN commit_rows AS merged ON merged_by = enclosed.hash AND +merged.repo_id = enclosed.repo_id
)

-- `change_id` comes from the row that has the maximum.
SELECT
    enclosed.repo_id, enclosed.landing, merge_id, count(*) AS changes, sum(change_id = merge_id) AS is_change,
    iif(count(*) = 1 OR max(size) >= bulk_share * sum(size), change_id, NULL) AS bulk_id
FROM settings CROSS JOIN enclosed CROSS JOIN change_facts ON change_id = commit_id
GROUP BY merge_id;
