-- version: 2
-- public
-- The paths in which each reachable commit differs from its first parent. One row per commit and path.
SELECT repos.name AS repo, commit_rows.hash, paths.path, commit_paths.change
FROM commit_rows
JOIN repos ON repos.id = commit_rows.repo_id
JOIN commit_paths ON commit_paths.commit_id = commit_rows.id
JOIN paths ON paths.id = commit_paths.path_id;
