-- version: 4
-- public
-- The verdicts that were found wrong, with the commit that showed it, if one did. What calib has not read, be it the verdict or
-- the commit, is null. One row per entry hash.
WITH rulings AS (
    SELECT NULL AS hash, verdict_id, is_falsified, is_cross_cut, via, signal_type, commit_ref, confidence, reasoning, fix_id, culprit_id
    FROM verdict_rulings
    WHERE is_falsified
    UNION ALL
    SELECT hash, NULL, is_falsified, is_cross_cut, via, signal_type, commit_ref, confidence, reasoning, NULL, NULL
    FROM settings CROSS JOIN standing_lines AS lines
    WHERE is_falsified AND NOT EXISTS (SELECT 1 FROM verdict_keys WHERE hash = lines.hash AND ledger_id = lines.ledger_id)
        AND (attribution <> 'evidence' OR NOT is_walkback_line(lines))
)

SELECT
    lower(hex(coalesce(verdict_rows.hash, rulings.hash))) AS hash,
    verdict_rows.run_id,
    verdict_profiles.skill,
    verdict_profiles.repo,
    verdict_profiles.verdict,
    iso_time(verdict_rows.made_us) AS made_at,
    CASE
        WHEN via IN ('walkback', 'evidence', 'predicate') THEN via
        WHEN signal_type = 'bad_implementation' THEN 'bad_implementation'
        ELSE 'manual_override'
    END AS via,
    rulings.confidence,
    is_cross_cut,
    coalesce(commit_rows.hash, rulings.commit_ref) AS commit_hash,
    commit_rows.subject AS commit_subject,
    iso_time(commit_rows.committed_us) AS committed_at,
    coalesce(reasoning, (
        SELECT 'the verdict ' || chain FROM fault_chains WHERE (fix_id, culprit_id) = (rulings.fix_id, rulings.culprit_id)
    )) AS reasoning,
    verdict_profiles.confidence AS verdict_confidence
FROM rulings
LEFT JOIN verdict_rows ON verdict_rows.event_id = verdict_id
LEFT JOIN verdict_profiles ON verdict_profiles.id = verdict_rows.profile_id
LEFT JOIN commit_rows ON commit_rows.id = commit_named(rulings.commit_ref)
WHERE verdict_rows.is_superseded IS NOT 1 AND shows_wrong(rulings, verdict_profiles.verdict)
keep_whole();
