-- version: 1
-- The lines of a falsification log that are ignored, because their fix blames an earlier verdict too.
-- Merging the logs of two machines leaves such lines. One row per line.
SELECT lower(hex(hash)) AS hash, commit_ref AS commit_hash, events.path, events.line
FROM falsification_rows
CROSS JOIN events ON events.id = falsification_rows.event_id
WHERE is_repeat;
