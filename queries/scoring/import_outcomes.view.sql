-- version: 1
-- Imported forecasts, or why they are not scored. One row per file, row and forecaster.
SELECT
    'forecasts' AS source,
    (SELECT path || ':' || line FROM events WHERE id = event_id) || ':' || forecaster AS id,
    forecaster,
    category,
    NULL AS repo,
    made_us,
    probability,
    outcome,
    0 AS presumed,
    0 AS unwatched,
    iif(outcome IS NULL, 'pending', NULL) AS reason
FROM import_rows;
