-- version: 2
-- Each forecast's squared error, under the name of its group. One row per forecast. Whatever reads
-- this weighs each row by n, which lets the twin merge rows that are alike.
SELECT
    source,
    CASE (SELECT group_by FROM settings)
        WHEN 'forecaster' THEN forecaster
        WHEN 'category' THEN coalesce(category, 'uncategorized')
        WHEN 'repo' THEN coalesce(repo, 'none')
        WHEN 'month' THEN coalesce(strftime('%Y-%m', made_at), 'undated')
        ELSE 'all'
    END AS name,
    forecaster, category, repo, probability, outcome, presumed, unwatched,
    1 AS n,
    (probability - outcome) * (probability - outcome) AS squared_error
FROM forecasts;
