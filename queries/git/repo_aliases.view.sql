-- version: 1
-- The names that a verdict's `repo` field may use for each repository. A verdict with no such field is stored with
-- the name "unknown", which matches every repository. One row per repository and name.
SELECT repo_id, name FROM repo_names
UNION
SELECT id, 'unknown' FROM repos;
