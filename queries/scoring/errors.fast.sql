-- version: 2
-- needs: the table that the step records_tally makes while `calib score` runs
-- applies: coalesce(only_sources, only_forecasters, only_repos, only_categories, updates, since_us, until_us) IS NULL AND within_days = (SELECT within_days FROM main.settings) AND group_by IN ('forecaster', 'category', 'repo', 'source')
-- A faster form of the view errors, which reads the counts that records_tally made. One row stands for n forecasts that are alike.
SELECT
    source,
    CASE (SELECT group_by FROM settings)
        WHEN 'forecaster' THEN forecaster
        WHEN 'category' THEN coalesce(category, 'uncategorized')
        WHEN 'repo' THEN coalesce(repo, 'none')
        WHEN 'source' THEN 'all'
    END AS name,
    forecaster, category, repo, probability, outcome, presumed, unwatched, unwatched_because, n,
    (probability - outcome) * (probability - outcome) AS squared_error
FROM record_tally
WHERE reason IS NULL AND ledger_id = (SELECT coalesce(only_ledger_id, 0) FROM settings);
