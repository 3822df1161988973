-- version: 1
-- Takes walkback's lines out of ledger :ledger_id, in a transaction that will be rolled back.
-- Removes one row of falsification_rows per line.
DELETE FROM falsification_rows WHERE ledger_id = :ledger_id AND event_id IN (SELECT event_id FROM walkback_lines);
