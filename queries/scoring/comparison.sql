-- version: 2
-- Each forecaster's Brier score minus that of the one whom `score --against` names, over the questions that both
-- answered, with a paired 95% interval. One row per forecaster who shares a question.
WITH differences AS (
    SELECT
        forecaster,
        pow(probability - outcome, 2) - pow(baseline_probability - baseline_outcome, 2) AS difference,
        pow(probability - (1 - outcome), 2) - pow(baseline_probability - (1 - baseline_outcome), 2) AS if_reversed
    FROM import_pairs
),

-- As in the scorecard, four made-up pairs join the sample: two like the average pair, and two like it with the outcome
-- reversed. Otherwise the bolder forecaster would look surely better until the first upset.
padded AS (
    SELECT
        forecaster,
        count(*) AS n,
        avg(difference) AS brier_difference,
        (total(difference) + 2 * avg(difference + if_reversed)) / (count(*) + 4) AS centre,
        (total(difference * difference) + 2 * avg(difference * difference + if_reversed * if_reversed)) / (count(*) + 4) AS mean_square
    FROM differences
    GROUP BY forecaster
),

spread AS (SELECT *, padded_margin(n, mean_square - centre * centre) AS margin FROM padded)

SELECT
    forecaster AS name,
    n AS pairs,
    brier_difference,
    max(-1.0, centre - margin) AS brier_difference_low,
    min(1.0, centre + margin) AS brier_difference_high
FROM spread
ORDER BY name;
