-- version: 2
-- refills: (repo_id, landing) IN stale_changes
-- What is known of each change when it is merged. A merge that only brings in other changes is none itself, and nor is what
-- lies at a shallow clone's edge, since that is unknown. A change of code is classed by the lines that it adds to code.
-- One row per change.
WITH contents AS (
    SELECT
        repo_id, landing, change_id, merged_us,
        iif(count(size) = count(*), sum(size), NULL) AS size, iif(count(code_lines) = count(*), sum(code_lines), NULL) AS code_lines
    FROM due_changes
    CROSS JOIN change_commits USING (repo_id, landing)
    LEFT JOIN commit_diffs INDEXED BY commit_diffs_sizes USING (commit_id)
    WHERE +is_content
    GROUP BY repo_id, landing, change_id
)

SELECT
    change_id,
    contents.repo_id,
    contents.landing,
    merged_us,
    size,
    strftime('%Y', merged_us / 1000000, 'unixepoch') AS year,
    CASE WHEN size IS NULL THEN NULL WHEN code_lines > 0 THEN size_class(code_lines) ELSE (
        -- Until an upgraded database has read its diffs again, the size stands in.
        SELECT class_of(coalesce(code_lines, size), max(substance_of(kind)))
        FROM change_commits CROSS JOIN commit_paths USING (commit_id) CROSS JOIN path_kinds USING (path_id, repo_id)
        WHERE in_change(change_commits, contents) AND +is_content
    ) END AS class,
    hash,
    coalesce(pull_request, (
        SELECT min(number) FROM pull_changes CROSS JOIN pull_rows ON id = pull_id WHERE change_id = change.id AND is_last
    )) AS pull_request,
    coalesce(nullif(title, ''), subject) AS title,
    (SELECT group_concat(author, ', ') FROM change_authors WHERE in_change(change_authors, contents)) AS author,
    (SELECT group_concat(agent, ', ') FROM (SELECT DISTINCT agent FROM change_agents WHERE in_change(change_agents, contents) ORDER BY agent)) AS agent,
    (SELECT group_concat(model, ', ') FROM (SELECT DISTINCT model FROM change_agents WHERE in_change(change_agents, contents) ORDER BY model)) AS model,
    (SELECT coalesce(min(is_bot), 0) FROM change_authors WHERE in_change(change_authors, contents))
        AND NOT EXISTS (SELECT 1 FROM change_agents WHERE in_change(change_agents, contents)) AS is_by_bot,
    code_lines
FROM contents
CROSS JOIN commit_rows AS change ON change.id = change_id
LEFT JOIN commit_titles ON commit_titles.commit_id = change.id
WHERE NOT is_edge;
