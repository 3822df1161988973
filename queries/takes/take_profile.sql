-- version: 2
-- The figures behind `takes profile`. Each take is read as a call: a weight of 0.1 is a call, 90% sure, that the
-- claim is false. A group is reliably right or wrong, or over- or underconfident, only if the 95% interval of its
-- share of right calls shows it. One row per row of take_scorecard, those with the most results first.
WITH calls AS (
    SELECT
        iif((SELECT group_takes_by FROM settings) = 'category', category, 'all') AS name,
        count(*) FILTER (WHERE weight < 0.5) AS calls_against,
        count(*) FILTER (WHERE (weight >= 0.5) = (resolved_quality = 'correct')) AS right_calls,
        avg(max(weight, 1 - weight)) AS mean_confidence,
        count(*) AS decided
    FROM gradeable_takes
    WHERE resolved_quality IN ('correct', 'incorrect')
    GROUP BY name
),

bounded AS (
    SELECT *, wilson_low(right_calls, decided) AS low, wilson_high(right_calls, decided) AS high FROM calls
)

SELECT
    take_scorecard.name, resolved, correct, coalesce(decided, 0) AS decided, partial, pending, accuracy, mean_weight,
    CASE WHEN low > 0.5 THEN 'reliably right' WHEN high < 0.5 THEN 'reliably wrong' END AS reliability,
    CASE WHEN mean_confidence > high THEN 'overconfident' WHEN mean_confidence < low THEN 'underconfident' END AS bias,
    coalesce(take_timing.months_early, 0) AS months_early,
    coalesce(take_timing.n, 0) AS timed,
    coalesce(calls_against, 0) AS calls_against,
    coalesce(right_calls, 0) AS right_calls,
    mean_confidence,
    (SELECT fewest_profiled_takes FROM settings) AS fewest
FROM take_scorecard
LEFT JOIN bounded ON bounded.name = take_scorecard.name
LEFT JOIN take_timing ON take_timing.category = take_scorecard.name
ORDER BY decided DESC, take_scorecard.name;
