-- version: 1
-- A verdict that several ledgers hold counts once, from its latest copy; each ledger still
-- reconciles its own. Looks at the verdicts from :first_event_id on.
UPDATE verdict_rows SET is_superseded = 1
WHERE event_id IN (
    SELECT verdict_keys.verdict_id
    FROM verdict_rows AS later
    CROSS JOIN verdict_keys ON verdict_keys.hash = later.hash AND verdict_keys.verdict_id < later.event_id
    WHERE later.event_id >= :first_event_id
        -- With one ledger there is nothing to look for.
        AND (SELECT min(ledger_id) FROM verdict_profiles) < (SELECT max(ledger_id) FROM verdict_profiles)
);
