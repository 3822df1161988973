-- version: 2
-- The verdicts that the falsification log calls wrong, with the commit that showed it. What calib has
-- not read, be it the verdict or the commit, is null. One row per entry hash.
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
    coalesce(commit_rows.hash, standing_lines.commit_ref) AS commit_hash,
    commit_rows.subject AS commit_subject,
    iso_time(commit_rows.committed_us) AS committed_at,
    standing_lines.reasoning,
    verdict_profiles.confidence AS verdict_confidence
FROM standing_lines
LEFT JOIN verdict_rows ON verdict_rows.standing_line_id IS NOT NULL AND verdict_rows.standing_line_id = standing_lines.event_id
LEFT JOIN verdict_profiles ON verdict_profiles.id = verdict_rows.profile_id
LEFT JOIN commit_rows ON commit_rows.id = (SELECT commit_id FROM logged_commits WHERE event_id = standing_lines.event_id)
WHERE standing_lines.is_falsified AND verdict_rows.is_superseded IS NOT 1;
