-- version: 2
-- What a forecast of :probability with :outcome adds to the score of :forecaster in :source.
-- One row; the figures are null if it is not scored.
WITH own AS (
    SELECT max(squared_error) AS squared_error FROM errors WHERE source = :source AND probability = :probability AND outcome = :outcome
)

SELECT
    squared_error,
    squared_error / nullif(n * brier, 0) AS share_of_score,
    n AS forecaster_n,
    brier AS forecaster_brier,
    (SELECT attribution FROM settings) AS attribution
FROM own
LEFT JOIN scorecard ON source = :source AND name = :forecaster;
