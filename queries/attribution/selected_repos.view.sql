-- version: 2
-- The repositories that pass the run's filter. One row per repository.
SELECT id, name
FROM repos
WHERE id IN (SELECT repo_id FROM repo_names WHERE passes_filter(only_repos, name));
