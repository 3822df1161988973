-- version: 2
-- Decides each take's falsifiability and category, and from those whether it can be graded. A class that a person
-- set comes first, then the input's values, then a classifier's guess. A guess never shuts out a bet. Only the
-- rows of current_takes that are new, newly classified or newly resolved are looked at.
WITH opinions AS MATERIALIZED (
    SELECT
        current_takes.page_slug,
        current_takes.row_num,
        class.event_id AS class_id,
        coalesce(iif(class.is_manual, class.falsifiability, NULL), given.falsifiability) AS stated_falsifiability,
        coalesce(iif(class.is_manual, class.category, NULL), given.falsifiability_category) AS stated_category,
        class.falsifiability AS guessed_falsifiability,
        class.category AS guessed_category,
        -- It matters only against a guess, so a first ingest does not look it up.
        iif(class.event_id, (
            SELECT is_bet FROM take_standings WHERE page_slug = current_takes.page_slug AND row_num = current_takes.row_num
        ), NULL) AS is_bet,
        (SELECT least_falsifiability FROM settings) AS least_falsifiability
    FROM current_takes
    CROSS JOIN take_rows AS given ON given.event_id = current_takes.take_id
    LEFT JOIN take_classes AS class ON class.event_id = (SELECT max(event_id) FROM take_classes WHERE claim = given.claim)
    WHERE current_takes.class_id IS NOT class.event_id
),

scored AS (
    SELECT
        *,
        coalesce(stated_falsifiability, iif(is_bet, max(guessed_falsifiability, least_falsifiability), guessed_falsifiability)) AS falsifiability
    FROM opinions
),

categorised AS (
    SELECT
        *,
        CASE
            WHEN stated_category IS NOT NULL THEN stated_category
            -- A guessed category cannot shut out a take that a stated score or a bet lets in.
            WHEN guessed_category = 'not_prediction' AND coalesce(stated_falsifiability >= least_falsifiability, is_bet) THEN 'other_prediction'
            ELSE guessed_category
        END AS category
    FROM scored
)

UPDATE current_takes SET
    class_id = categorised.class_id,
    falsifiability = categorised.falsifiability,
    category = categorised.category,
    gate_failure = CASE
        WHEN categorised.category = 'not_prediction' THEN 'not a prediction'
        WHEN categorised.falsifiability < least_falsifiability THEN 'low falsifiability'
    END
FROM categorised
WHERE current_takes.page_slug = categorised.page_slug AND current_takes.row_num = categorised.row_num;
