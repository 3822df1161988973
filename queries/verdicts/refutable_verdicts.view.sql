-- version: 1
-- The verdicts that a commit may refute: those on code, unless a person has had the final word.
-- One row per verdict and ledger.
SELECT
    verdict_rows.event_id AS verdict_id,
    verdict_rows.hash,
    verdict_rows.made_us,
    verdict_profiles.ledger_id,
    verdict_profiles.is_backfilled,
    verdict_profiles.repo,
    coalesce(last_line.is_falsified, 0) AS is_falsified,
    last_line.via
FROM verdict_rows
CROSS JOIN verdict_profiles ON verdict_profiles.id = verdict_rows.profile_id
LEFT JOIN falsification_rows AS last_line ON last_line.event_id = verdict_rows.standing_line_id
WHERE verdict_profiles.artifact_type = 'code' AND NOT EXISTS (SELECT 1 FROM manual_rows WHERE hash = verdict_rows.hash);
