-- version: 3
-- refills: (repo_id, landing) IN stale_changes
-- Who wrote the commits of each change, named through .mailmap. Whoever pressed the merge button did not.
-- One row per change and author.
WITH signatures AS MATERIALIZED (
    SELECT commit_rows.repo_id, commit_rows.landing, change_id, author_name, author_email, min(id) AS first_commit_id
    FROM due_changes CROSS JOIN change_commits USING (repo_id, landing) CROSS JOIN commit_rows ON id = commit_id
    WHERE parent_count < 2
    GROUP BY change_id, author_email, author_name
),

bots AS MATERIALIZED (
    SELECT author_name, author_email
    FROM (SELECT DISTINCT author_name, author_email FROM signatures) CROSS JOIN housekeeping_bots
    WHERE lower(iif(field = 'name', author_name, author_email)) GLOB pattern
)

SELECT
    repo_id, landing, change_id, min(first_commit_id) AS first_commit_id,
    proper_name(signatures.repo_id, author_name, author_email) AS author,
    max((author_name, author_email) IN bots) AS is_bot
FROM signatures
GROUP BY change_id, author;
