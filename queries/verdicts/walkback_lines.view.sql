-- version: 2
-- Every line that walkback has written to a falsification log, even if a later line has replaced it.
-- One row per line.
SELECT event_id, ledger_id, commit_ref, fix_key, hash
FROM falsification_rows
-- Crucible's early walkback lines say neither how they came about nor that a person wrote them.
WHERE commit_ref IS NOT NULL AND (via = 'walkback' OR via IS NULL AND signal_type IS NULL);
