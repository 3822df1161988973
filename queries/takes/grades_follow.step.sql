-- version: 1
-- Moves each resolution and judgement to where its take now is. On the same page, that is the take with its claim and
-- likeness, or else the only one with its claim. If the page no longer makes the claim, it is the one such take on
-- any other page, as after a renaming. The events themselves do not change.
DROP TABLE IF EXISTS temp.grade_moves;

CREATE TEMP TABLE grade_moves AS
WITH grades AS MATERIALIZED (
    SELECT event_id, page_slug, row_num, claim, likeness, is_alone FROM take_resolutions
    UNION ALL
    SELECT event_id, page_slug, row_num, claim, likeness, is_alone FROM judgement_rows
),

-- Most grades are of a claim that its page made once, and still makes in the same row. Those of a removed take go with it.
unsettled AS MATERIALIZED (
    SELECT * FROM grades
    WHERE (page_slug, row_num) NOT IN (SELECT page_slug, row_num FROM take_removals JOIN take_rows ON take_rows.event_id = take_id)
        AND (is_alone = 0 OR NOT EXISTS (
            SELECT 1 FROM current_takes AS place CROSS JOIN take_rows AS take ON take.event_id = take_id
            WHERE (place.page_slug, place.row_num, take.claim) = (grades.page_slug, grades.row_num, grades.claim)))
),

takes_now AS MATERIALIZED (
    SELECT place.page_slug, place.row_num, claim, take_id, since_date, likeness_of(take) AS likeness, is_alone_on_page(take) AS is_alone
    FROM (SELECT 1 FROM unsettled LIMIT 1) -- spares the usual run a pass over every take
    CROSS JOIN current_takes AS place
    CROSS JOIN take_rows AS take ON take.event_id = take_id
    WHERE claim IN (SELECT claim FROM unsettled)
),

on_the_page AS (
    SELECT unsettled.event_id, take.page_slug, take.row_num
    FROM unsettled
    CROSS JOIN takes_now AS take ON (take.page_slug, take.claim) = (unsettled.page_slug, unsettled.claim)
    WHERE take.likeness = unsettled.likeness OR take.is_alone AND unsettled.is_alone IS NOT 0
),

elsewhere AS (
    SELECT unsettled.event_id, take.page_slug, take.row_num
    FROM unsettled
    CROSS JOIN takes_now AS take ON (take.claim, take.likeness) = (unsettled.claim, unsettled.likeness)
    WHERE (unsettled.page_slug, unsettled.claim) NOT IN (SELECT page_slug, claim FROM takes_now)
        -- With no date, an older take with the same words may be another year's bet.
        AND (take.since_date IS NOT NULL OR take.take_id > unsettled.event_id)
    GROUP BY unsettled.event_id
    HAVING count(*) = 1
)

SELECT * FROM on_the_page UNION ALL SELECT * FROM elsewhere;

UPDATE take_resolutions SET (page_slug, row_num) = (moved.page_slug, moved.row_num)
FROM grade_moves AS moved WHERE moved.event_id = take_resolutions.event_id;

UPDATE judgement_rows SET (page_slug, row_num) = (moved.page_slug, moved.row_num)
FROM grade_moves AS moved WHERE moved.event_id = judgement_rows.event_id;
