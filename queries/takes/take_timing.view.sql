-- version: 2
-- Whether a category's events tend to come before or after the dates that were predicted. months_early is the
-- median gap, and is positive when the events came later than called. One row per category that has enough takes
-- with both dates, unless its gap rounds to zero.
WITH lags AS (
    SELECT
        category,
        (outcome_us - due_us) / 86400e6 / 30.4375 AS months,
        row_number() OVER (PARTITION BY category ORDER BY outcome_us - due_us) AS rank,
        count(*) OVER (PARTITION BY category) AS n
    FROM gradeable_takes
    WHERE due_us IS NOT NULL AND outcome_us IS NOT NULL
)

SELECT category, n, CAST(round(avg(months)) AS INTEGER) AS months_early
FROM lags
WHERE n >= (SELECT fewest_timed_takes FROM settings) AND rank IN ((n + 1) / 2, (n + 2) / 2)
GROUP BY category, n
HAVING months_early <> 0
ORDER BY category;
