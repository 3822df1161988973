-- version: 2
-- What decides each verdict under the run's rule of blame. Under walkback that is its standing line in the log.
-- One row per verdict that something has spoken for or against, or that evidence has tied to a change.
SELECT
    verdict_rows.event_id AS verdict_id, is_falsified, is_cross_cut, via, signal_type, lines.commit_ref, lines.confidence, reasoning,
    NULL AS fix_id, NULL AS culprit_id, NULL AS repaired_us, NULL AS due_us, NULL AS is_settled, NULL AS blind_spot
FROM verdict_rows INDEXED BY verdict_rows_singular
CROSS JOIN verdict_profiles ON verdict_profiles.id = profile_id
CROSS JOIN falsification_rows AS lines ON lines.event_id = standing_line_id
WHERE standing_line_id IS NOT NULL AND NOT by_evidence(names_change)

UNION ALL

SELECT
    verdict_id, is_falsified, is_cross_cut, via, signal_type, commit_ref, confidence, reasoning,
    fix_id, culprit_id, repaired_us, due_us, is_settled, blind_spot
FROM evidence_rulings;
