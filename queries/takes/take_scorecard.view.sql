-- version: 1
-- How the gradeable takes turned out, with the same counts and rates that gbrain reports. One row per category or
-- per holder, as the settings ask. For all takes together there is always one row, even with no takes.
WITH grouping AS (SELECT group_takes_by AS mode FROM settings),

members AS (
    SELECT holder, category, kind, resolved_quality AS quality, 1 AS is_take, NULL AS probability, NULL AS squared_error
    FROM gradeable_takes
    UNION ALL
    SELECT forecaster, category, NULL, NULL, 0, probability, squared_error FROM errors WHERE source = 'takes'
    UNION ALL
    SELECT NULL, NULL, NULL, NULL, 0, NULL, NULL FROM grouping WHERE mode = 'all'
),

counted AS (
    SELECT
        CASE (SELECT mode FROM grouping) WHEN 'category' THEN coalesce(category, 'uncategorized') WHEN 'holder' THEN holder ELSE 'all' END AS name,
        sum(is_take) AS n,
        count(*) FILTER (WHERE kind = 'bet') AS total_bets,
        count(*) FILTER (WHERE quality IN ('correct', 'incorrect', 'partial')) AS resolved,
        count(*) FILTER (WHERE quality = 'correct') AS correct,
        count(*) FILTER (WHERE quality = 'incorrect') AS incorrect,
        count(*) FILTER (WHERE quality = 'partial') AS partial,
        count(*) FILTER (WHERE quality = 'unresolvable') AS unresolvable_count,
        avg(squared_error) AS brier,
        avg(probability) AS mean_weight
    FROM members
    GROUP BY name
)

SELECT
    name, n, total_bets, correct, incorrect, partial, unresolvable_count, resolved,
    n - resolved - unresolvable_count AS pending,
    1.0 * correct / nullif(correct + incorrect, 0) AS accuracy,
    brier,
    1.0 * correct / nullif(resolved, 0) AS correct_rate,
    1.0 * incorrect / nullif(resolved, 0) AS incorrect_rate,
    1.0 * partial / nullif(resolved, 0) AS partial_rate,
    1.0 * unresolvable_count / nullif(resolved + unresolvable_count, 0) AS unresolvable_rate,
    mean_weight
FROM counted
ORDER BY name;
