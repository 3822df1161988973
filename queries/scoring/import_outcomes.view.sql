-- version: 2
-- Imported forecasts, or why they are not scored. One row per file, row and forecaster.
WITH counted AS MATERIALIZED (
    SELECT counted_event_id, forecaster, rule, mean_probability, outcome, is_annulled FROM import_questions
)

SELECT
    'forecasts' AS source,
    (SELECT path || ':' || line FROM events WHERE id = event_id) || ':' || import_rows.forecaster AS id,
    import_rows.forecaster,
    category,
    NULL AS repo,
    made_us,
    iif(rule = 'mean', mean_probability, probability) AS probability,
    coalesce(import_rows.outcome, counted.outcome) AS outcome,
    0 AS presumed,
    0 AS unwatched,
    CASE
        WHEN import_rows.is_annulled OR counted.is_annulled THEN 'annulled'
        WHEN question IS NOT NULL AND counted_event_id IS NULL THEN 'repeated question'
        WHEN coalesce(import_rows.outcome, counted.outcome) IS NULL THEN 'pending'
    END AS reason,
    question,
    source_id,
    event_id
FROM import_rows
LEFT JOIN counted ON counted_event_id = event_id AND counted.forecaster = import_rows.forecaster;
