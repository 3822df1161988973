-- version: 1
-- Marks each active take that repeats an earlier one of its page and holder, on the pages that have
-- changed, which are then up to date. Sets one row of current_takes per duplicate.
WITH groups AS MATERIALIZED (
    SELECT current_takes.page_slug, near_duplicates(current_takes.row_num, take_rows.claim) AS found
    FROM current_takes
    CROSS JOIN take_rows ON take_rows.event_id = current_takes.take_id
    WHERE current_takes.page_slug IN stale_slugs AND take_rows.active
    GROUP BY current_takes.page_slug, take_rows.holder
),

matches AS MATERIALIZED (
    SELECT page_slug, value ->> 'row' AS row_num, value ->> 'of' AS duplicate_of, value ->> 'similarity' AS similarity
    FROM groups, json_each(groups.found)
)

UPDATE current_takes SET duplicate_of = matches.duplicate_of, similarity = matches.similarity
FROM matches
WHERE current_takes.page_slug = matches.page_slug AND current_takes.row_num = matches.row_num;

DELETE FROM stale_slugs;
