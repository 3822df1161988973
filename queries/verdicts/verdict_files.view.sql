-- version: 2
-- public
-- The files that each verdict reviewed, including those in its overflow file. A path that calib has mended is
-- here in both spellings, and a verdict with no timestamp is left out. One row per entry hash and path.
SELECT lower(hex(verdict_rows.hash)) AS hash, paths.path
FROM verdict_paths
JOIN paths ON paths.id = verdict_paths.path_id
JOIN verdict_rows ON verdict_rows.event_id = verdict_paths.verdict_id
WHERE NOT verdict_rows.is_superseded
keep_whole_once_filtered(NULL, NULL);
