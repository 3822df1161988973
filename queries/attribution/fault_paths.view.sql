-- version: 2
-- Where in each failed change its faults were. Those are the files whose lines the repair traced to it or, with no such lines, the
-- files that both touch, or else all its own. Code comes before anything else. One row per change and file.
WITH faults AS MATERIALIZED (
    SELECT counted_blames.* FROM settings CROSS JOIN counted_blames WHERE is_in_time(counted_blames) AND is_selected(counted_blames.repo_id)
),

-- A file may have been renamed on either side of the merge.
traced AS MATERIALIZED (
    SELECT blame_id, iif(is_renamed, origin_path_id, path_id) AS path_id, min(distance) AS distance
    FROM faults
    CROSS JOIN fix_lines USING (fix_id)
    CROSS JOIN change_commits AS origin ON origin.commit_id = origin_id
    CROSS JOIN (SELECT 0 AS is_renamed UNION ALL SELECT 1)
    WHERE origin.change_id = faults.change_id AND NOT is_minor
    GROUP BY blame_id, iif(is_renamed, origin_path_id, path_id)
),

files AS (
    SELECT
        blame_id, faults.change_id, path_id, substance_of(kind) AS substance, distance,
        EXISTS (SELECT 1 FROM commit_paths WHERE commit_id = faults.fix_id AND path_id = own.path_id) AS is_repaired
    FROM faults
    CROSS JOIN change_commits AS parts ON (parts.repo_id, parts.landing, parts.change_id) = (faults.repo_id, change_landing, faults.change_id)
    CROSS JOIN commit_paths AS own USING (commit_id)
    CROSS JOIN path_kinds USING (path_id)
    LEFT JOIN traced USING (blame_id, path_id)
    WHERE +is_content AND path_kinds.repo_id = faults.repo_id
)

SELECT DISTINCT change_id, path_id
FROM (
    SELECT *, rank() OVER (PARTITION BY blame_id ORDER BY distance NULLS LAST, is_repaired AND substance > 0 DESC, substance DESC, is_repaired DESC) AS rank
    FROM files
)
WHERE rank = 1;
