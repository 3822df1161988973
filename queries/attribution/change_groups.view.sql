-- version: 1
-- The groups that each change belongs to, under the run's one or two groupings. For a directory or a file, `has_fault` says
-- whether the change's fault was there, and `substance` whether it touched code there. One row per grouping, change and group.
WITH RECURSIVE groupings (grouping) AS MATERIALIZED (SELECT group_changes_by FROM settings UNION SELECT group_changes_also_by FROM settings),

files AS MATERIALIZED (
    SELECT grouping, id, path FROM groupings CROSS JOIN paths
    WHERE grouping IN ('directory', 'file') AND id IN (SELECT path_id FROM path_kinds WHERE repo_id IN (SELECT id FROM selected_repos))
),

descents (path_id, directory, rest, depth) AS (
    SELECT id, '', path, 0 FROM files WHERE grouping = 'directory'
    UNION ALL
    SELECT path_id, directory || substr(rest, 1, instr(rest, '/')), substr(rest, instr(rest, '/') + 1), depth + 1
    FROM descents CROSS JOIN settings
    WHERE instr(rest, '/') AND depth < directory_depth
),

places (path_id, place) AS MATERIALIZED (
    SELECT path_id, coalesce(nullif(rtrim(max(directory), '/'), ''), '.') FROM descents GROUP BY path_id
    UNION ALL
    SELECT id, path FROM files WHERE grouping = 'file'
),

memberships (grouping, change_id, name) AS (
    SELECT 'author', change_id, author FROM change_authors WHERE 'author' IN groupings
    UNION
    SELECT 'agent', change_id, agent FROM change_agents WHERE 'agent' IN groupings
    UNION
    SELECT 'model', change_id, coalesce(model, '(unnamed)') FROM change_agents WHERE 'model' IN groupings
    UNION
    -- (none) is what agents are compared with, so it holds nothing that a program signed.
    SELECT grouping, change_id, '(bots)' FROM groupings CROSS JOIN change_facts WHERE grouping IN ('agent', 'model') AND is_by_bot
    UNION
    SELECT 'reviewer', change_id, reviewer FROM review_ties WHERE 'reviewer' IN groupings
    UNION
    SELECT grouping, change_id, proper_name(change_commits.repo_id, commit_trailers.name, value)
    FROM groupings CROSS JOIN commit_trailers ON kind = 'co-author' CROSS JOIN change_commits USING (commit_id)
    WHERE grouping = 'co-author'
    UNION
    SELECT grouping, change_id, CASE grouping WHEN 'size' THEN size_class(size) WHEN 'class' THEN class ELSE period_name(grouping, iso_time(merged_us)) END
    FROM groupings CROSS JOIN change_facts
    WHERE grouping IN ('week', 'month', 'quarter', 'year', 'size', 'class')
)

SELECT grouping, change_id, name, NULL AS has_fault, NULL AS substance FROM memberships
UNION ALL
SELECT grouping, change_id, place, count(faults.path_id) > 0, max(substance_of(kind))
FROM groupings
CROSS JOIN selected_repos
CROSS JOIN change_commits ON change_commits.repo_id = selected_repos.id
CROSS JOIN commit_paths USING (commit_id)
CROSS JOIN path_kinds USING (path_id, repo_id)
JOIN places USING (path_id)
LEFT JOIN fault_paths AS faults USING (change_id, path_id)
WHERE grouping IN ('directory', 'file') AND is_content
GROUP BY change_id, place;
