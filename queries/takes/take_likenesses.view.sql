-- version: 1
-- What tells a take from others with the same claim, without its row number, which changes when a list item is
-- inserted above it. is_alone says that its page makes the claim only once. One row per take.
SELECT
    current_takes.page_slug, current_takes.row_num, claim, take_id, since_date,
    json_array(holder, weight, since_date,
        row_number() OVER (PARTITION BY current_takes.page_slug, claim, holder, weight ORDER BY current_takes.row_num)) AS likeness,
    count(*) OVER (PARTITION BY current_takes.page_slug, claim) = 1 AS is_alone
FROM current_takes
CROSS JOIN take_rows ON take_rows.event_id = take_id;
