-- version: 1
-- The names by which a verdict can mean a repository. One that names none, and so is stored as
-- "unknown", can mean any. One row per repository and name.
SELECT repo_id, name FROM repo_names
UNION
SELECT id, 'unknown' FROM repos;
