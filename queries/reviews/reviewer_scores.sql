-- version: 2
-- Whether each reviewer knows which changes will fail, and whether it knows more than their size tells. The AUC is the
-- chance that a change that failed got a higher risk than one that held, with ties counting half. Its interval, and that
-- of its difference from the AUC of size, are DeLong's. One row per reviewer.
WITH cells AS (
    SELECT
        reviewer, failed, risk, size, count(*) AS n, total(expected_rate) AS expected, count(expected_rate) AS with_expected,
        sum(is_stale) AS stale, count(*) FILTER (WHERE failed) AS failures, count(*) FILTER (WHERE NOT failed) AS holds
    FROM reviews
    GROUP BY reviewer, failed, risk, size
),

-- A change's placement is the share of the changes with the other outcome that it is rightly ordered against.
placements AS (
    SELECT
        *,
        iif(failed,
            (sum(holds) OVER up_to_risk - 0.5 * sum(holds) OVER at_risk) / sum(holds) OVER everything,
            1 - (sum(failures) OVER up_to_risk - 0.5 * sum(failures) OVER at_risk) / sum(failures) OVER everything) AS by_risk,
        iif(failed,
            (sum(holds) OVER up_to_size - 0.5 * sum(holds) OVER at_size) / sum(holds) OVER everything,
            1 - (sum(failures) OVER up_to_size - 0.5 * sum(failures) OVER at_size) / sum(failures) OVER everything) AS by_size
    FROM cells
    WINDOW everything AS (PARTITION BY reviewer),
        up_to_risk AS (everything ORDER BY risk), at_risk AS (PARTITION BY reviewer, risk),
        up_to_size AS (everything ORDER BY size), at_size AS (PARTITION BY reviewer, size)
),

-- One row per reviewer and outcome: failed, held, or null for not yet settled.
outcomes AS (
    SELECT
        reviewer, failed, sum(n) AS n, total(expected) AS expected, sum(with_expected) AS with_expected, sum(stale) AS stale,
        min(risk) AS least_risk, max(risk) AS most_risk, min(size IS NOT NULL) AS is_sized,
        sum(n * by_risk) / sum(n) AS auc,
        sum(n * by_size) / sum(n) AS size_auc,
        variance_of_mean(by_risk, n) AS variance,
        variance_of_mean(by_risk - by_size, n) AS paired_variance
    FROM placements
    GROUP BY reviewer, failed
),

totals AS (
    SELECT
        reviewer,
        coalesce(sum(n) FILTER (WHERE failed IS NOT NULL), 0) AS reviews,
        coalesce(sum(n) FILTER (WHERE failed IS NULL), 0) AS pending,
        coalesce(sum(n) FILTER (WHERE failed), 0) AS failures,
        total(expected) / sum(with_expected) AS expected_rate,
        sum(stale) FILTER (WHERE failed IS NOT NULL) AS stale,
        min(least_risk) FILTER (WHERE failed IS NOT NULL) = max(most_risk) FILTER (WHERE failed IS NOT NULL) AS has_one_level,
        min(is_sized) FILTER (WHERE failed IS NOT NULL) AS is_sized,
        max(auc) FILTER (WHERE failed) AS raw_auc,
        max(size_auc) FILTER (WHERE failed) AS raw_size_auc,
        z_95() * sqrt(sum(variance) FILTER (WHERE failed IS NOT NULL)) AS margin,
        z_95() * sqrt(sum(paired_variance) FILTER (WHERE failed IS NOT NULL)) AS paired_margin
    FROM outcomes
    GROUP BY reviewer
),

judged AS (
    SELECT *, iif(is_measured, raw_auc, NULL) AS auc, iif(is_measured AND is_sized, raw_size_auc, NULL) AS size_auc
    FROM (SELECT totals.*, NOT has_one_level AND min(failures, reviews - failures) >= fewest_outcomes AS is_measured FROM totals, settings)
)

SELECT
    reviewer,
    reviews,
    pending,
    failures AS failed,
    1.0 * failures / reviews AS failure_rate,
    wilson_low(failures, reviews) AS failure_rate_low,
    wilson_high(failures, reviews) AS failure_rate_high,
    expected_rate,
    auc,
    max(0.0, auc - margin) AS auc_low,
    min(1.0, auc + margin) AS auc_high,
    size_auc,
    CASE
        WHEN has_one_level THEN 'one level'
        WHEN auc IS NULL THEN 'too few'
        WHEN auc - margin <= 0.5 THEN 'no signal'
        WHEN size_auc IS NULL THEN 'size unknown'
        WHEN round(auc - size_auc - paired_margin, 12) > 0 THEN 'better than size'
        ELSE 'no better than size'
    END AS finding,
    stale
FROM judged
ORDER BY reviews DESC, pending DESC, reviewer;
