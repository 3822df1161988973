-- version: 2
-- Finds the takes that repeat an earlier take of the same page and holder, and notes in current_takes which take
-- each repeats. Withdrawn takes are left alone. Only pages that have changed are looked at, and they then count as
-- up to date.
WITH groups AS MATERIALIZED (
    SELECT
        current_takes.page_slug,
        near_duplicates(current_takes.row_num, take_rows.claim, (SELECT duplicate_above FROM settings)) AS found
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
