-- version: 2
-- All that is known of the verdict with event id :key. One row.
SELECT
    verdicts.hash AS id,
    'verdicts' AS source,
    verdicts.run_id,
    verdicts.skill AS forecaster,
    verdicts.repo,
    verdicts.verdict,
    verdicts.confidence AS probability,
    verdicts.made_at,
    verdicts.gated_files,
    verdicts.predicted_falsifier,
    verdicts.outcome,
    CASE
        WHEN outcomes.reason = 'in grace period' THEN 'not scored yet: in grace period until '
            || iso_time(outcomes.made_us + days_us(settings.grace_days))
        WHEN outcomes.reason IS NOT NULL THEN 'not scored: ' || outcomes.reason
        WHEN outcomes.unwatched THEN 'presumed right, but unwatched: its repository or period was never reconciled'
        WHEN outcomes.presumed THEN 'presumed right: nothing has refuted it'
        WHEN NOT outcomes.outcome THEN 'wrong'
        WHEN standing.is_falsified THEN 'right: only its own predicate can refute a FAIL'
        ELSE 'right: a person cleared it'
    END AS conclusion,
    outcomes.reason,
    coalesce(standing.via, standing.signal_type) AS via,
    standing.confidence AS evidence_confidence,
    standing.commit_ref AS commit_hash,
    (SELECT subject FROM commit_rows WHERE hash = standing.commit_ref) AS commit_subject,
    standing.reasoning AS evidence,
    (SELECT chain FROM verdict_blames WHERE verdict_id = :key ORDER BY fixed_us, fix_id) AS evidence_chain,
    events.path || ':' || events.line AS source_line,
    events.raw
FROM verdicts
CROSS JOIN settings
CROSS JOIN verdict_outcomes AS outcomes ON outcomes.verdict_id = verdicts.event_id
CROSS JOIN events ON events.id = verdicts.event_id
LEFT JOIN falsification_rows AS standing
    ON standing.event_id = (SELECT standing_line_id FROM verdict_rows WHERE event_id = :key)
WHERE verdicts.event_id = :key;
