-- version: 1
-- What can be said of each group of takes beyond chance: whether it is reliably right or wrong, and
-- over- or underconfident. One row per row of take_scorecard, the most tested first.
WITH bounded AS (
    SELECT
        *,
        wilson_low(correct, correct + incorrect) AS low,
        wilson_high(correct, correct + incorrect) AS high
    FROM take_scorecard
)

SELECT
    name, resolved, correct, correct + incorrect AS decided, partial, pending, accuracy, mean_weight,
    -- Someone who gave their takes a low weight did not expect them to come true.
    CASE WHEN mean_weight < 0.5 THEN NULL WHEN low > 0.5 THEN 'reliably right' WHEN high < 0.5 THEN 'reliably wrong' END AS reliability,
    CASE WHEN mean_weight > high THEN 'overconfident' WHEN mean_weight < low THEN 'underconfident' END AS bias,
    coalesce(take_timing.months_early, 0) AS months_early,
    coalesce(take_timing.n, 0) AS timed
FROM bounded
LEFT JOIN take_timing ON take_timing.category = bounded.name
ORDER BY decided DESC, name;
