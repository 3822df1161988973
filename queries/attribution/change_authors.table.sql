-- version: 3
-- refills: (repo_id, landing) IN stale_changes
-- Who wrote the commits of each change, named through .mailmap. Whoever pressed the merge button did not.
-- One row per change and author.
WITH commits AS MATERIALIZED (
    SELECT repo_id, landing, id, author_name, author_email FROM due_changes CROSS JOIN commit_rows USING (repo_id, landing) WHERE parent_count < 2
),

bots AS MATERIALIZED (
    SELECT author_name, author_email
    FROM (SELECT DISTINCT author_name, author_email FROM commits) CROSS JOIN housekeeping_bots
    WHERE lower(iif(field = 'name', author_name, author_email)) GLOB pattern
)

SELECT
    commits.repo_id, commits.landing, change_id, min(id) AS first_commit_id,
    proper_name(commits.repo_id, author_name, author_email) AS author,
    max((author_name, author_email) IN bots) AS is_bot
FROM commits
CROSS JOIN change_commits ON commit_id = id
GROUP BY change_id, author;
