-- version: 1
-- The paths that each dated verdict gated, overflow included. One row per entry hash and path.
SELECT lower(hex(verdict_rows.hash)) AS hash, paths.path
FROM verdict_paths
JOIN paths ON paths.id = verdict_paths.path_id
JOIN verdict_rows ON verdict_rows.event_id = verdict_paths.verdict_id
WHERE NOT verdict_rows.is_superseded;
