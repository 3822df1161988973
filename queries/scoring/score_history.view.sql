-- version: 2
-- public
-- The unfiltered scorecard of every run that was kept, with the versions of the queries that
-- made it. It shows the runs by one rule of blame, which is walkback unless --attribution says otherwise, since the two
-- do not make one trend. One row per run, source and forecaster.
SELECT
    score_rows.run_id, runs.as_of, source, name, n, brier, brier_low, brier_high,
    mean_probability, hit_rate, presumed, unwatched, status, runs.query_versions, attribution
FROM score_rows
JOIN runs ON runs.id = score_rows.run_id
WHERE attribution = (SELECT attribution FROM settings);
