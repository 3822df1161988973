-- version: 1
-- What `calib explain` shows of the take whose event id is :key: its source line, its class, its resolution, the
-- last verdict on it, and why it is or is not scored. One row.
SELECT
    take.id,
    'takes' AS source,
    take.holder AS forecaster,
    take.claim,
    take.kind,
    take.weight AS probability,
    take.since_date AS made_at,
    take.due_date,
    take.falsifiability,
    take.category,
    take.classified_by,
    iif(outcomes.reason IS NULL, outcomes.outcome, NULL) AS outcome,
    CASE
        WHEN outcomes.reason = 'duplicate' THEN 'not scored: a duplicate of ' || take.page_slug || '#' || take.duplicate_of
        WHEN outcomes.reason IS NOT NULL THEN 'not scored: ' || outcomes.reason
        ELSE take.resolved_quality
    END AS conclusion,
    outcomes.reason,
    take.resolved_quality,
    take.resolved_at,
    take.resolved_by,
    take.resolved_source AS evidence,
    take.outcome_date,
    judged.verdict || coalesce(' at ' || judged.confidence, '') || ', by ' || judged.judge || ': ' || judged.reasoning AS last_judgement,
    nullif(judged.evidence, '') AS judged_on,
    coalesce(events.path || ':' || events.line, 'added in calib') AS source_line,
    events.raw
FROM take_standings AS take
CROSS JOIN take_outcomes AS outcomes ON outcomes.id = take.id
CROSS JOIN events ON events.id = take.take_id
LEFT JOIN judgement_rows AS judged ON judged.event_id = (
    SELECT max(event_id) FROM judgement_rows WHERE page_slug = take.page_slug AND row_num = take.row_num AND claim = take.claim)
WHERE take.take_id = :key;
