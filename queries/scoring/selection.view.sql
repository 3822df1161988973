-- version: 3
-- The records that pass the run's filters; with no flags, all of them. One row per source and id.
SELECT source, id, forecaster, category, repo, iso_time(made_us) AS made_at, probability, outcome, presumed, unwatched, reason, unwatched_because
FROM records
WHERE passes_filter(only_sources, source)
    AND passes_filter(only_forecasters, forecaster)
    AND passes_filter(only_repos, repo)
    AND passes_filter(only_categories, coalesce(category, 'uncategorized'))
    AND in_period(made_us);
