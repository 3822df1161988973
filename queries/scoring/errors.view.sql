-- version: 3
-- Each forecast's squared error, under the name of its group. One row per forecast. Here n is always 1,
-- but weigh each row by it, because errors.fast.sql gives one row for all the forecasts that are alike.
SELECT
    source,
    CASE (SELECT group_by FROM settings)
        WHEN 'forecaster' THEN forecaster
        WHEN 'category' THEN coalesce(category, 'uncategorized')
        WHEN 'repo' THEN coalesce(repo, 'none')
        WHEN 'source' THEN 'all'
        ELSE iif(made_at IS NULL, 'undated', period_name((SELECT group_by FROM settings), made_at))
    END AS name,
    forecaster, category, repo, probability, outcome, presumed, unwatched, unwatched_because,
    1 AS n,
    (probability - outcome) * (probability - outcome) AS squared_error
FROM forecasts;
