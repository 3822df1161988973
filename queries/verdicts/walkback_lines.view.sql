-- version: 3
-- Every line that walkback has written to a falsification log, even if a later line has replaced it.
-- One row per line.
SELECT event_id, ledger_id, commit_ref, fix_key, hash
FROM falsification_rows
WHERE is_walkback_line(falsification_rows);
