-- version: 1
-- The repositories that pass the run's filter. One row per repository.
SELECT id, name
FROM repos
WHERE (SELECT only_repos FROM settings) IS NULL
    OR id IN (SELECT repo_id FROM repo_names WHERE name IN (SELECT value FROM settings, json_each(only_repos)));
