-- version: 1
-- Takes in the shape that all forecasts share. The weight is the probability, and the outcome is 1 if the claim
-- came true. A take that is not scored has a reason. One row per take.
SELECT
    'takes' AS source,
    id,
    holder AS forecaster,
    category,
    NULL AS repo,
    since_us AS made_us,
    weight AS probability,
    resolved_quality = 'correct' AS outcome,
    0 AS presumed,
    0 AS unwatched,
    coalesce(gated_out_because, iif(resolved_quality IN ('correct', 'incorrect'), NULL, coalesce(resolved_quality, 'pending'))) AS reason
FROM take_standings;
