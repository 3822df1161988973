-- version: 1
-- The last manual line for each hash in ledger :ledger_id, unless the log already says the same.
-- One row per line to log.
SELECT manual_rows.log_line
FROM manual_rows
WHERE manual_rows.event_id IN (SELECT max(event_id) FROM manual_rows WHERE ledger_id = :ledger_id GROUP BY hash)
    AND manual_rows.gist IS NOT (SELECT gist FROM standing_lines WHERE ledger_id = :ledger_id AND hash = manual_rows.hash)
ORDER BY manual_rows.event_id;
