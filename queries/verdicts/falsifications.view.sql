-- version: 2
-- Standing lines that say a verdict was wrong, with the verdict and the commit where calib has
-- them. One row per entry hash.
SELECT
    lower(hex(standing_lines.hash)) AS hash,
    verdict_rows.run_id,
    verdict_profiles.skill,
    verdict_profiles.repo,
    verdict_profiles.verdict,
    iso_time(verdict_rows.made_us) AS made_at,
    CASE
        WHEN standing_lines.via IN ('walkback', 'evidence', 'predicate') THEN standing_lines.via
        WHEN standing_lines.signal_type = 'bad_implementation' THEN 'bad_implementation'
        ELSE 'manual_override'
    END AS via,
    standing_lines.confidence,
    standing_lines.is_cross_cut,
    standing_lines.commit_ref AS commit_hash,
    (SELECT subject FROM commit_rows WHERE hash = standing_lines.commit_ref) AS commit_subject,
    (SELECT iso_time(committed_us)
     FROM commit_rows WHERE hash = standing_lines.commit_ref) AS committed_at,
    standing_lines.reasoning,
    verdict_profiles.confidence AS verdict_confidence
FROM standing_lines
LEFT JOIN verdict_keys ON verdict_keys.hash = standing_lines.hash AND verdict_keys.ledger_id = standing_lines.ledger_id
LEFT JOIN verdict_rows ON verdict_rows.event_id = verdict_keys.verdict_id
LEFT JOIN verdict_profiles ON verdict_profiles.id = verdict_rows.profile_id
WHERE standing_lines.is_falsified AND verdict_rows.is_superseded IS NOT 1;
