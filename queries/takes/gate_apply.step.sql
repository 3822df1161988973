-- version: 1
-- Gives each take its class, and says whether that lets it be graded. Sets one row of current_takes
-- per take that is new or whose claim has been classified since.
WITH classed AS MATERIALIZED (
    SELECT
        current_takes.page_slug,
        current_takes.row_num,
        classes.event_id AS class_id,
        coalesce(take_rows.falsifiability, classes.falsifiability) AS falsifiability,
        take_rows.falsifiability IS NOT NULL AS is_score_given,
        take_rows.falsifiability_category AS given_category,
        classes.category AS learned_category
    FROM current_takes
    CROSS JOIN take_rows ON take_rows.event_id = current_takes.take_id
    LEFT JOIN take_classes AS classes ON classes.event_id = (SELECT max(event_id) FROM take_classes WHERE claim = take_rows.claim)
    WHERE current_takes.class_id IS NOT classes.event_id
),

scored AS (SELECT *, falsifiability < 0.7 AS is_vague FROM classed),

categorised AS (
    SELECT
        *,
        CASE
            WHEN given_category IS NOT NULL THEN given_category
            -- The input's score wins, so a classifier cannot shut out a take that it lets in.
            WHEN is_score_given AND NOT is_vague AND learned_category = 'not_prediction' THEN 'other_prediction'
            ELSE learned_category
        END AS category
    FROM scored
)

UPDATE current_takes SET
    class_id = categorised.class_id,
    falsifiability = categorised.falsifiability,
    category = categorised.category,
    gate_failure = CASE WHEN categorised.category = 'not_prediction' THEN 'not a prediction' WHEN is_vague THEN 'low falsifiability' END
FROM categorised
WHERE current_takes.page_slug = categorised.page_slug AND current_takes.row_num = categorised.row_num;
