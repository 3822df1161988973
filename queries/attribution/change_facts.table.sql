-- version: 1
-- refills: (repo_id, landing) IN stale_changes
-- What is known of each change when it is merged. A change is a mainline commit with all that it merged. What lies at a
-- shallow clone's edge is unknown, and so no change. One row per change.
SELECT
    change.id AS change_id,
    change.repo_id,
    change.landing,
    committed_us AS merged_us,
    size,
    strftime('%Y', committed_us / 1000000, 'unixepoch') AS year,
    size_class(size) AS class,
    hash,
    pull_request,
    coalesce(nullif(title, ''), subject) AS title,
    (SELECT group_concat(author, ', ') FROM change_authors WHERE (repo_id, landing) = (due.repo_id, due.landing)) AS author,
    (SELECT group_concat(agent, ', ') FROM change_agents WHERE (repo_id, landing) = (due.repo_id, due.landing)) AS agent
FROM due_changes AS due
CROSS JOIN commit_rows AS change ON landed_as(change, due)
LEFT JOIN commit_titles ON commit_titles.commit_id = change.id
LEFT JOIN commit_diffs INDEXED BY commit_diffs_sizes ON commit_diffs.commit_id = change.id
WHERE NOT is_edge;
