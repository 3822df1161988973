-- version: 2
-- The line of the falsification log that decides each verdict: the last one with its hash, leaving out
-- repeated_blames. One row per ledger and entry hash.
SELECT event_id, ledger_id, hash, is_falsified, is_cross_cut, via, signal_type, commit_ref, confidence, reasoning, gist
FROM falsification_rows
WHERE NOT is_repeat AND NOT EXISTS (
    SELECT 1
    FROM falsification_rows AS later
    WHERE later.ledger_id = falsification_rows.ledger_id
        AND later.hash = falsification_rows.hash
        AND later.event_id > falsification_rows.event_id
        AND NOT later.is_repeat
);
