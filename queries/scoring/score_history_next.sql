-- version: 1
-- This run's scorecard, with the columns that are about to be saved for score_history. One row per source and forecaster.
SELECT 0 AS run_id, source, name, n, brier, brier_low, brier_high, mean_probability, hit_rate, presumed, unwatched, status, attribution
FROM scorecard, settings;
