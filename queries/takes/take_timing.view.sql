-- version: 1
-- How many months after its due date a category's median event came: positive means that the calls
-- were early. One row per category with three or more dated takes and a lag that is not zero.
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
WHERE n >= 3 AND rank IN ((n + 1) / 2, (n + 2) / 2)
GROUP BY category, n
HAVING months_early <> 0
ORDER BY category;
