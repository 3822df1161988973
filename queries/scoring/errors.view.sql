-- version: 1
-- The scored part of the selection, with its squared error. One row stands for n forecasts.
SELECT
    source, name, forecaster, category, repo, probability, outcome, presumed, unwatched, n,
    (probability - outcome) * (probability - outcome) AS squared_error
FROM selection
WHERE reason IS NULL;
