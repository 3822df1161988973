-- version: 1
-- The reliability curve: how often things happened, against how likely they were said to be, with a
-- 95% Wilson interval. One row per source, name and bucket that holds a forecast.
WITH bucketed AS (
    SELECT
        source, name, probability, outcome, n, bucket_size,
        -- Rounding first puts 0.7 in bucket 7, where binary fractions would say 6.
        min(CAST(round(probability / bucket_size, 11) AS INTEGER), CAST(round(1.0 / bucket_size, 11) AS INTEGER) - 1) AS bucket
    FROM errors, settings
),

counted AS (
    SELECT source, name, bucket, bucket_size, sum(n) AS n, sum(n * outcome) AS hits, total(n * probability) AS claimed
    FROM bucketed
    GROUP BY source, name, bucket
)

SELECT
    source,
    name,
    round(bucket * bucket_size, 12) AS bucket_lo,
    round((bucket + 1) * bucket_size, 12) AS bucket_hi,
    n,
    1.0 * hits / n AS observed,
    claimed / n AS predicted,
    wilson_low(hits, n) AS observed_low,
    wilson_high(hits, n) AS observed_high
FROM counted
ORDER BY source, name, bucket;
