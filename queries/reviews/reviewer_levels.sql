-- version: 2
-- How often changes failed at each of a reviewer's levels, safest first, and at that level and all safer ones together.
-- `chosen_level` is the riskiest up to which the rate is within --max-failure. One row per reviewer and level that has a settled review.
WITH stepped AS (
    SELECT reviewer, level_name(reviews) AS name, level_risk(reviews) AS risk, failed, expected_rate
    FROM settings CROSS JOIN reviews
    WHERE is_settled
),

levels AS (
    SELECT reviewer, risk, name, count(*) AS reviews, sum(failed) AS failed, avg(expected_rate) AS expected_rate
    FROM stepped
    GROUP BY reviewer, risk, name
),

running AS (
    SELECT *, sum(reviews) OVER safer AS reviews_up_to, sum(failed) OVER safer AS failed_up_to, sum(reviews) OVER (PARTITION BY reviewer) AS all_reviews
    FROM levels
    WINDOW safer AS (PARTITION BY reviewer ORDER BY risk, name)
)

SELECT
    reviewer,
    name AS level,
    reviews,
    failed,
    1.0 * failed / reviews AS failure_rate,
    wilson_low(failed, reviews) AS failure_rate_low,
    wilson_high(failed, reviews) AS failure_rate_high,
    1.0 * reviews_up_to / all_reviews AS share_up_to,
    1.0 * failed_up_to / reviews_up_to AS rate_up_to,
    wilson_high(failed_up_to, reviews_up_to) AS rate_up_to_high,
    expected_rate,
    first_value(iif(is_within_bound(failed_up_to, reviews_up_to), name, NULL))
        OVER (PARTITION BY reviewer ORDER BY is_within_bound(failed_up_to, reviews_up_to) DESC, risk DESC, name DESC) AS chosen_level
FROM running CROSS JOIN settings
ORDER BY all_reviews DESC, reviewer, risk, name;
