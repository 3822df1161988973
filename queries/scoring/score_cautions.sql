-- version: 1
-- What makes a score less than it seems: rows that were set aside, and questions that one forecaster's rows resolve
-- both ways. One row per source that has either and that passes --source.
WITH set_aside AS (
    SELECT source_id, count(DISTINCT event_id) AS set_aside FROM problems WHERE is_set_aside GROUP BY source_id
),

torn AS (
    SELECT source_id, count(*) AS torn_questions, min(question) AS example FROM import_questions WHERE has_both_outcomes GROUP BY source_id
),

scored_kinds (kind, source) AS (
    VALUES ('ledger', 'verdicts'), ('takes', 'takes'), ('pages', 'takes'), ('forecasts', 'forecasts')
)

SELECT path, coalesce(set_aside, 0) AS set_aside, coalesce(torn_questions, 0) AS torn_questions, coalesce(example, '') AS example
FROM source_rows
JOIN scored_kinds USING (kind)
LEFT JOIN set_aside ON set_aside.source_id = source_rows.id
LEFT JOIN torn ON torn.source_id = source_rows.id
WHERE coalesce(set_aside, torn_questions) > 0 AND passes_filter(only_sources, source)
ORDER BY path;
