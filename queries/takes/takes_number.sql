-- version: 2
-- Gives row numbers to takes that are being added to the page :slug. :takes is a JSON array of them. One that the
-- page already has gets no number, and nor does a near-duplicate with --dedup. One row per offered take, in order.
WITH offered AS (
    SELECT key AS position, value ->> 'holder' AS holder, value ->> 'claim' AS claim FROM json_each(:takes)
),

-- Far above a page's own rows, so that the page can grow without reaching them.
start AS (SELECT max(1000000, coalesce(max(row_num), 0)) AS last_row FROM take_rows WHERE page_slug = :slug),

together AS MATERIALIZED (
    SELECT row_num, holder, claim, active FROM take_standings WHERE page_slug = :slug
    UNION ALL
    SELECT last_row + 1 + position, holder, claim, 1 FROM offered, start
),

repeats AS (
    SELECT value ->> 'row' AS row_num
    FROM (
        SELECT near_duplicates(row_num, claim, (SELECT duplicate_above FROM settings)) AS found
        FROM together
        WHERE active AND (SELECT dedup FROM settings)
        GROUP BY holder
    ), json_each(found)
),

judged AS (
    SELECT
        position,
        last_row,
        last_row + 1 + position IN (SELECT min(row_num) FROM together GROUP BY holder, claim)
            AND last_row + 1 + position NOT IN repeats AS is_new
    FROM offered, start
)

SELECT iif(is_new, last_row + sum(is_new) OVER (ORDER BY position), NULL) AS row_num
FROM judged
ORDER BY position;
