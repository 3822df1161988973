-- version: 1
-- When several ledgers hold the same verdict, only the copy that was read last counts in the overall score.
-- Marks the earlier copies of the verdicts from event :first_event_id on. Each ledger still reconciles its own.
UPDATE verdict_rows SET is_superseded = 1
WHERE event_id IN (
    SELECT verdict_keys.verdict_id
    FROM verdict_rows AS later
    CROSS JOIN verdict_keys ON verdict_keys.hash = later.hash AND verdict_keys.verdict_id < later.event_id
    WHERE later.event_id >= :first_event_id
        -- With one ledger there is nothing to look for.
        AND (SELECT min(ledger_id) FROM verdict_profiles) < (SELECT max(ledger_id) FROM verdict_profiles)
);
