-- version: 2
-- The manual lines that the log of ledger :ledger_id should repeat and does not yet: its own, and other
-- ledgers' lines about verdicts that it holds too. One row per line to log.
SELECT log_line
FROM manual_lines
WHERE (EXISTS (SELECT 1 FROM manual_rows WHERE hash = manual_lines.hash AND ledger_id = :ledger_id)
        OR EXISTS (SELECT 1 FROM verdict_keys WHERE hash = manual_lines.hash AND ledger_id = :ledger_id))
    AND gist IS NOT (SELECT gist FROM standing_lines WHERE ledger_id = :ledger_id AND hash = manual_lines.hash)
ORDER BY event_id;
