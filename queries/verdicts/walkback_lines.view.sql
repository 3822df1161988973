-- version: 1
-- The lines that walkback has logged, standing or not. One row per line.
SELECT event_id, ledger_id, commit_ref
FROM falsification_rows
-- Crucible's early walkback lines say neither how they came about nor that a person wrote them.
WHERE commit_ref IS NOT NULL AND (via = 'walkback' OR via IS NULL AND signal_type IS NULL);
