-- version: 1
-- The bets that a later page of results lists again, with the same holder, claim and weight. A page is one of results
-- if it marks them or says how it does, and over half of its bets, and a few, repeat one earlier page's. One row per bet and such page.
WITH bets AS MATERIALIZED (
    SELECT page_slug, row_num, holder, claim, weight, since_us, resolved_quality, count(*) OVER (PARTITION BY page_slug) AS on_page
    FROM take_standings
    WHERE kind = 'bet'
),

marked_pages AS (
    SELECT page_slug FROM bets WHERE resolved_quality IS NOT NULL
    UNION
    SELECT slug FROM page_rows WHERE results_key IS NOT NULL
),

repeats AS MATERIALIZED (
    SELECT earlier.page_slug, earlier.row_num, later.page_slug AS results_slug, later.row_num AS results_row, later.on_page,
        later.resolved_quality IS NOT NULL AS has_result
    FROM bets AS later
    JOIN bets AS earlier ON (earlier.claim, earlier.holder, earlier.weight) = (later.claim, later.holder, later.weight)
    WHERE later.page_slug IN marked_pages AND earlier.since_us < later.since_us AND earlier.page_slug <> later.page_slug
)

SELECT page_slug, row_num, results_slug, max(has_result) AS has_result
FROM repeats
WHERE (page_slug, results_slug) IN (
    SELECT page_slug, results_slug FROM repeats
    GROUP BY page_slug, results_slug
    HAVING count(DISTINCT results_row) > max(2, min(on_page) / 2)
)
GROUP BY page_slug, row_num, results_slug;
