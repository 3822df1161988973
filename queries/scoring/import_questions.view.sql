-- version: 1
-- public
-- What counts when a forecaster answers a question several times: the first update, the last, or their mean.
-- Updates are ordered by date and then by their place in the file; an undated one is the earliest.
-- One row per file, forecaster and question.
WITH questions AS (
    SELECT
        source_id, forecaster, question,
        count(*) AS forecasts,
        avg(probability) AS mean_probability,
        max(outcome) AS outcome, -- people often write it on only one of the rows
        min(outcome) < max(outcome) AS has_both_outcomes,
        max(is_annulled) AS is_annulled
    FROM import_rows
    WHERE question IS NOT NULL
    GROUP BY source_id, forecaster, question
),

-- `score --updates` comes before the file's own `ingest --updates`.
rules AS MATERIALIZED (
    SELECT id AS source_id, coalesce(updates, options ->> '$.updates', 'last') AS rule FROM source_rows, settings
)

SELECT
    questions.*,
    rule,
    -- The mean is filed under the last update, whose date and category it takes. Without the cast, SQLite cannot index a join on this.
    CAST(iif(rule = 'first',
        (SELECT event_id FROM import_rows AS own
         WHERE (own.source_id, own.forecaster, own.question) = (questions.source_id, questions.forecaster, questions.question)
         ORDER BY made_us, event_id LIMIT 1),
        (SELECT event_id FROM import_rows AS own
         WHERE (own.source_id, own.forecaster, own.question) = (questions.source_id, questions.forecaster, questions.question)
         ORDER BY made_us DESC, event_id DESC LIMIT 1)
    ) AS INTEGER) AS counted_event_id
FROM questions
JOIN rules USING (source_id);
