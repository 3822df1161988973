-- version: 1
-- Adds the scorecard to score_history, as that of run :run_id. One row of score_rows per source and forecaster.
INSERT INTO score_rows
    (run_id, source, name, n, brier, brier_low, brier_high, mean_probability, hit_rate, presumed, unwatched, status, attribution)
SELECT :run_id, source, name, n, brier, brier_low, brier_high, mean_probability, hit_rate, presumed, unwatched, status, attribution
FROM scorecard, settings;
