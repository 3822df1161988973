-- version: 4
-- What `calib explain` shows of the verdict with event id :key: what it said, what became of it, and why. One row.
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
            || iso_time(coalesce(outcomes.due_us, outcomes.made_us + days_us(settings.grace_days)))
        WHEN outcomes.reason IS NOT NULL THEN 'not scored: ' || outcomes.reason
        WHEN outcomes.unwatched THEN 'presumed right, but unwatched: ' || CASE outcomes.unwatched_because
            WHEN 'names nothing' THEN 'it names nothing that a fix could refute'
            WHEN 'FAIL under walkback' THEN 'walkback cannot refute a FAIL'
            WHEN 'amended' THEN 'its change was amended afterwards'
            WHEN 'not merged' THEN 'what it judged is not known to have been merged'
            ELSE 'the history was not checked for its whole grace period'
        END
        WHEN outcomes.presumed THEN 'presumed right: nothing has refuted it'
        WHEN NOT outcomes.outcome THEN 'wrong'
        WHEN ruling.is_falsified AND ruling.signal_type IS NOT NULL THEN 'right: a person bore it out'
        WHEN ruling.is_falsified OR ruling.via = 'evidence' THEN 'right: a repair bore it out'
        ELSE 'right: a person cleared it'
    END AS conclusion,
    outcomes.reason,
    coalesce(ruling.via, ruling.signal_type) AS via,
    ruling.confidence AS evidence_confidence,
    coalesce(commit_rows.hash, ruling.commit_ref) AS commit_hash,
    commit_rows.subject AS commit_subject,
    ruling.reasoning AS evidence,
    (
        SELECT chain FROM verdict_blames CROSS JOIN fault_chains USING (fix_id, culprit_id)
        WHERE verdict_id = :key ORDER BY fixed_us, fix_id, culprit_id
    ) AS evidence_chain,
    events.path || ':' || events.line AS source_line,
    events.raw
FROM verdicts
CROSS JOIN settings
CROSS JOIN verdict_outcomes AS outcomes ON outcomes.verdict_id = verdicts.event_id
CROSS JOIN events ON events.id = verdicts.event_id
LEFT JOIN verdict_rulings AS ruling ON ruling.verdict_id = :key
LEFT JOIN commit_rows ON commit_rows.id = commit_named(ruling.commit_ref)
WHERE verdicts.event_id = :key;
