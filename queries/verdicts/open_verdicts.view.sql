-- version: 2
-- Code verdicts that evidence from git may still refute, with the repositories whose commits
-- can. A manual line is final. One row per verdict and repository.
SELECT
    verdict_rows.event_id AS verdict_id,
    verdict_rows.hash,
    verdict_rows.made_us,
    verdict_profiles.ledger_id,
    verdict_profiles.is_backfilled,
    repo_aliases.repo_id,
    coalesce(standing.is_falsified, 0) AS is_falsified,
    standing.via
FROM verdict_rows
CROSS JOIN verdict_profiles ON verdict_profiles.id = verdict_rows.profile_id
CROSS JOIN repo_aliases ON repo_aliases.name = verdict_profiles.repo
LEFT JOIN falsification_rows AS standing ON standing.event_id = verdict_rows.standing_line_id
WHERE verdict_profiles.artifact_type = 'code'
    AND NOT EXISTS (SELECT 1 FROM manual_rows WHERE ledger_id = verdict_profiles.ledger_id AND hash = verdict_rows.hash);
