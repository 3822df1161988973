-- version: 1
-- Drops the path rows of verdicts that were replaced. A merge replaces every verdict that it moves,
-- so without this the table would grow with each one.
DELETE FROM verdict_paths WHERE NOT EXISTS (SELECT 1 FROM verdict_rows WHERE event_id = verdict_paths.verdict_id);
DELETE FROM meta WHERE key = 'gated_paths_checked'; -- its warnings went with the old events
