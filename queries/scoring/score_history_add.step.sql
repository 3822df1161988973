-- version: 1
-- Keeps the scorecard as that of run :run_id. One row of score_rows per row of the scorecard.
INSERT INTO score_rows (run_id, source, name, n, brier, brier_low, brier_high, mean_probability, hit_rate, presumed, unwatched, status)
SELECT :run_id, source, name, n, brier, brier_low, brier_high, mean_probability, hit_rate, presumed, unwatched, status
FROM scorecard;
