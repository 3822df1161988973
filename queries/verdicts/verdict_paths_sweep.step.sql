-- version: 1
-- Drops the path rows of the verdicts that were replaced in ledger :source_id. A merge replaces every verdict
-- that it moves, so without this the table would grow with each one.
DELETE FROM verdict_paths
WHERE project_id IN (SELECT id FROM verdict_projects WHERE ledger_id = coalesce(:source_id, ledger_id))
    AND NOT EXISTS (SELECT 1 FROM verdict_rows WHERE event_id = verdict_paths.verdict_id);
DELETE FROM meta WHERE key = 'gated_paths_checked'; -- its warnings went with the old events
