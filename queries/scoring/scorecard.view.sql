-- version: 4
-- public
-- Brier score with its 95% interval, and what it rests on. One row per source and name.
WITH sums AS (
    SELECT
        source,
        name,
        sum(n) AS n,
        total(n * squared_error) AS errors,
        total(n * squared_error * squared_error) AS squared_errors,
        total(n * probability) AS probabilities,
        total(n * outcome) AS hits,
        sum(n * presumed) AS presumed,
        sum(n * unwatched) AS unwatched
    FROM errors
    GROUP BY source, name
),

-- Agresti and Coull's interval, carried over to errors between 0 and 1: two perfect forecasts and
-- two certain misses join the sample, so a small or uniform one cannot claim to have no spread.
padded AS (
    SELECT *, errors / n AS brier, (errors + 2) / (n + 4) AS centre, (squared_errors + 2) / (n + 4) AS mean_square
    FROM sums
),

spread AS (
    SELECT padded.*, now_us, padded_margin(n, mean_square - centre * centre) AS margin, CASE
        WHEN n < fewest_forecasts THEN 'too few'
        WHEN round(brier, 12) > miscalibrated_above THEN 'miscalibrated'
        WHEN 2 * unwatched > n THEN 'unwatched'
        ELSE 'ok'
    END AS status
    FROM padded, settings
)

SELECT
    source,
    name,
    n,
    brier,
    max(0.0, centre - margin) AS brier_low,
    min(1.0, centre + margin) AS brier_high,
    probabilities / n AS mean_probability,
    hits / n AS hit_rate,
    presumed,
    unwatched,
    status,
    iso_time(now_us) AS as_of,
    -- This is Wilson's 95% interval of the hit rate, turned around: does the claim lie outside it?
    CASE
        WHEN status = 'unwatched' THEN NULL
        WHEN round(pow(hits - probabilities, 2) - pow(z_95(), 2) * probabilities * (1 - probabilities / n), 9) <= 0 THEN NULL
        WHEN probabilities > hits THEN 'overconfident'
        ELSE 'underconfident'
    END AS calibration
FROM spread
ORDER BY source, name;
