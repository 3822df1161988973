-- version: 2
-- Whether each reviewer's changes fail more or less than their classes predict, whether it knows which will fail, and whether it
-- knows more than their size tells. The AUC is the chance that a change that failed got a higher risk than one that held, with
-- ties counting half. Its interval, and that of its difference from the AUC of size, are DeLong's. Changes of unknown size are
-- left out of what is compared with size. One row per reviewer.
WITH cells AS MATERIALIZED (
    SELECT
        reviewer, failed, risk, size, class, size IS NOT NULL AS is_sized, count(*) AS n, sum(is_stale) AS stale,
        count(expected_rate) AS with_expected, total(expected_rate) AS expected, total(expected_doubt) AS wrong_blames,
        count(*) FILTER (WHERE failed) AS failures, count(*) FILTER (WHERE NOT failed) AS holds
    FROM reviews
    GROUP BY reviewer, failed, risk, size, class
),

placements AS (
    SELECT
        *,
        placement(1, up_to_risk, at_risk) AS by_risk,
        placement(is_sized, up_to_risk, at_risk) AS by_risk_if_sized,
        placement(is_sized, up_to_size, at_size) AS by_size
    FROM cells
    WINDOW everything AS (PARTITION BY reviewer),
        up_to_risk AS (everything ORDER BY risk), at_risk AS (PARTITION BY reviewer, risk),
        up_to_size AS (everything ORDER BY size), at_size AS (PARTITION BY reviewer, size)
),

-- One row per reviewer and outcome.
outcomes AS (
    SELECT
        reviewer, failed, sum(n) AS n, sum(n * is_sized) AS sized,
        sum(n * by_risk) / sum(n) AS auc,
        sum(n * is_sized * by_size) / sum(n * is_sized) AS size_auc,
        sum(n * is_sized * (by_risk_if_sized - by_size)) / sum(n * is_sized) AS lead,
        variance_of_mean(by_risk, n) AS variance,
        variance_of_mean(by_risk_if_sized - by_size, n * is_sized) AS paired_variance
    FROM placements
    WHERE failed IS NOT NULL
    GROUP BY reviewer, failed
),

totals AS (
    SELECT
        reviewer, sum(failures + holds) AS reviews, sum(n - failures - holds) AS pending, sum(failures) AS failures,
        sum(stale) FILTER (WHERE failed IS NOT NULL) AS stale,
        min(risk) FILTER (WHERE failed IS NOT NULL) = max(risk) FILTER (WHERE failed IS NOT NULL) AS has_one_level,
        sum(with_expected) AS compared, total(with_expected * failed) AS observed, total(expected) AS expected, total(wrong_blames) AS wrong_blames
    FROM cells
    GROUP BY reviewer
),

rankings AS (
    SELECT
        reviewer,
        max(auc) FILTER (WHERE failed) AS auc,
        z_95() * sqrt(sum(variance)) AS margin,
        iif(min(sized) >= fewest_outcomes AND 2 * sum(sized) > sum(n), max(size_auc) FILTER (WHERE failed), NULL) AS size_auc,
        max(lead) FILTER (WHERE failed) - z_95() * sqrt(sum(paired_variance)) AS least_lead
    FROM outcomes, settings
    WHERE reviewer IN (SELECT reviewer FROM totals WHERE NOT has_one_level)
    GROUP BY reviewer
    HAVING count(*) = 2 AND min(n) >= fewest_outcomes
),

-- Mantel's test of a trend: among changes of one class whose sizes lie within a factor of two, do those that failed have higher risks?
strata AS (
    SELECT
        reviewer,
        total(failures * risk) - total(failures) * total(n * risk) / total(n) AS excess,
        total(failures) * total(holds) / total(n) * sum(n) * variance_of_mean(1.0 * risk, n) AS variance
    FROM cells
    WHERE failed IS NOT NULL AND is_sized
    GROUP BY reviewer, class, floor(log2(1.5 + size))
),

trends AS (SELECT reviewer, total(excess) / sqrt(nullif(round(total(variance), 12), 0)) AS z FROM strata GROUP BY reviewer),

tested AS (
    SELECT *, stepped_p(p) AS step
    FROM (SELECT *, excess_ratio(observed, expected, wrong_blames) AS ratio, binomial_p(observed, compared, expected / compared) AS p FROM totals)
)

SELECT
    reviewer,
    reviews,
    pending,
    failures AS failed,
    1.0 * failures / reviews AS failure_rate,
    wilson_low(failures, reviews) AS failure_rate_low,
    wilson_high(failures, reviews) AS failure_rate_high,
    expected / compared AS expected_rate,
    auc,
    max(0.0, auc - margin) AS auc_low,
    min(1.0, auc + margin) AS auc_high,
    size_auc,
    CASE
        WHEN has_one_level THEN 'one level'
        WHEN auc IS NULL THEN 'too few'
        WHEN auc - margin <= 0.5 THEN 'no signal'
        WHEN size_auc IS NULL THEN 'size unknown'
        WHEN round(least_lead, 12) > 0 THEN 'better than size'
        WHEN z > z_95() THEN 'adds to size'
        ELSE 'no better than size'
    END AS finding,
    stale,
    iif(size_auc IS NULL, NULL, z) AS z_beyond_size,
    ratio,
    excess_ratio(compared * wilson_low(observed, compared), expected, wrong_blames) AS ratio_low,
    excess_ratio(compared * wilson_high(observed, compared), expected, wrong_blames) AS ratio_high,
    versus_expected(p, step, ratio) AS versus_expected
FROM tested
LEFT JOIN rankings USING (reviewer)
LEFT JOIN trends USING (reviewer)
ORDER BY reviews DESC, pending DESC, reviewer;
