-- version: 1
-- public
-- Each imported forecast beside that of the forecaster whom `score --against` names, on the same question or, in a file
-- with no questions, the same row. With no such flag it is empty. One row per file, forecaster and question.
WITH scored AS MATERIALIZED (
    SELECT source_id, forecaster, coalesce(question, event_id) AS question, probability, outcome
    FROM import_outcomes
    WHERE reason IS NULL
        AND passes_filter(only_categories, coalesce(category, 'uncategorized'))
        AND in_period(made_us)
),

own AS MATERIALIZED (
    SELECT source_id, question, probability, outcome FROM scored WHERE forecaster = (SELECT against FROM settings)
),

-- Two files may both have a question 1. So a file that holds both forecasters is paired within itself, and any other
-- (source_id 0) only with the questions that the named forecaster answered in just one file.
baselines AS MATERIALIZED (
    SELECT source_id, question, probability, outcome FROM own
    UNION ALL
    SELECT 0, question, probability, outcome FROM own GROUP BY question HAVING count(*) = 1
)

SELECT
    scored.source_id, forecaster, scored.question, scored.probability, scored.outcome,
    baselines.probability AS baseline_probability,
    baselines.outcome AS baseline_outcome
FROM scored
CROSS JOIN baselines
    ON baselines.question = scored.question
    AND baselines.source_id = iif(scored.source_id IN (SELECT source_id FROM own), scored.source_id, 0)
WHERE forecaster <> (SELECT against FROM settings);
