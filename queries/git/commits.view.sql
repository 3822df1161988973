-- version: 3
-- public
-- Commits reachable from each repository's mainline. One row per repository and commit.
SELECT
    repos.name AS repo,
    commit_rows.hash,
    iso_time(commit_rows.committed_us) AS committed_at,
    iso_time(commit_rows.authored_us) AS authored_at,
    commit_rows.author_name,
    commit_rows.author_email,
    commit_rows.subject,
    commit_rows.message,
    (SELECT group_concat(parent_hash, ' ') FROM commit_parents WHERE commit_id = commit_rows.id) AS parents,
    commit_rows.parent_count >= 2 AS is_merge,
    commit_rows.is_mainline,
    commit_rows.is_edge
FROM commit_rows
JOIN repos ON repos.id = commit_rows.repo_id;
