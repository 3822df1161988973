-- version: 1
-- Counts what `calib score` warns of: rows that were set aside, questions that one forecaster's rows resolve both ways,
-- and last updates that seem to have been made after the event. One row per source that passes --source.
WITH set_aside AS (
    SELECT source_id, count(DISTINCT event_id) AS set_aside FROM problems WHERE is_set_aside GROUP BY source_id
),

updated AS (
    SELECT
        import_questions.source_id,
        count(*) AS questions,
        count(*) FILTER (WHERE has_both_outcomes) AS torn_questions,
        min(import_questions.question) FILTER (WHERE has_both_outcomes) AS example,
        count(*) FILTER (WHERE rule = 'last' AND probability = import_questions.outcome) AS hindsights
    FROM import_questions
    CROSS JOIN import_rows ON event_id = counted_event_id AND import_rows.forecaster = import_questions.forecaster
    WHERE forecasts > 1 AND import_questions.outcome IS NOT NULL
    GROUP BY import_questions.source_id
),

scored_kinds (kind, source) AS (
    VALUES ('ledger', 'verdicts'), ('takes', 'takes'), ('pages', 'takes'), ('forecasts', 'forecasts')
)

SELECT
    path,
    coalesce(set_aside, 0) AS set_aside,
    coalesce(torn_questions, 0) AS torn_questions,
    coalesce(example, '') AS example,
    iif(2 * hindsights > questions, hindsights, 0) AS hindsights
FROM source_rows
JOIN scored_kinds USING (kind)
LEFT JOIN set_aside ON set_aside.source_id = source_rows.id
LEFT JOIN updated ON updated.source_id = source_rows.id
WHERE passes_filter(only_sources, source)
ORDER BY path;
