-- version: 2
-- The scorecard with log loss and the CORP decomposition of Dimitriadis, Gneiting and Jordan:
-- brier = miscalibration - discrimination + uncertainty. One row per source and name.
WITH likelihoods AS (
    SELECT source, name, probability, outcome, n, iif(outcome, probability, 1 - probability) AS likelihood FROM errors
),

fitted AS (
    SELECT
        source,
        name,
        total(-n * ln(likelihood)) AS losses,
        coalesce(sum(n) FILTER (WHERE likelihood = 0), 0) AS certain_misses,
        isotonic_brier(probability, outcome, n) AS recalibrated
    FROM likelihoods
    GROUP BY source, name
)

SELECT
    source, name, n, brier, brier_low, brier_high, mean_probability, hit_rate, presumed, unwatched, status, as_of,
    iif(certain_misses, NULL, losses / n) AS log_loss, -- a certain miss makes it infinite
    certain_misses,
    -- Neither difference can be negative, except by rounding.
    max(0.0, round(brier - recalibrated, 14)) AS miscalibration,
    max(0.0, round(hit_rate * (1 - hit_rate) - recalibrated, 14)) AS discrimination,
    hit_rate * (1 - hit_rate) AS uncertainty,
    calibration
FROM scorecard
JOIN fitted USING (source, name)
ORDER BY source, name;
