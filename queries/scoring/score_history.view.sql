-- version: 3
-- public
-- The unfiltered scorecard of every run that was kept, with the versions of the queries that made it. It shows the runs by
-- one rule of blame, since two do not make one trend. For a skill that never names its change, auto and walkback are one.
-- One row per run, source and forecaster.
SELECT
    score_rows.run_id, runs.as_of, source, name, n, brier, brier_low, brier_high,
    mean_probability, hit_rate, presumed, unwatched, status, runs.query_versions, score_rows.attribution
FROM score_rows
JOIN runs ON runs.id = score_rows.run_id
CROSS JOIN settings
WHERE score_rows.attribution = settings.attribution OR 'evidence' NOT IN (score_rows.attribution, settings.attribution)
    AND NOT (source = 'verdicts' AND name IN (SELECT skill FROM verdict_profiles WHERE names_change));
