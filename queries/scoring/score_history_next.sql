-- version: 1
-- The scorecard as the history keeps it, before the run has an id. One row per source and forecaster.
SELECT 0 AS run_id, source, name, n, brier, brier_low, brier_high, mean_probability, hit_rate, presumed, unwatched, status, attribution
FROM scorecard, settings;
