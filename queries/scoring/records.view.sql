-- version: 1
-- Everything ingested that could be a forecast, in one shape; `reason` is null for those that
-- are scored. One row per source and id.
SELECT source, id, forecaster, category, repo, made_us, probability, outcome, presumed, unwatched, reason
FROM verdict_outcomes
WHERE NOT is_superseded

UNION ALL
SELECT source, id, forecaster, category, repo, made_us, probability, outcome, presumed, unwatched, reason
FROM take_outcomes

UNION ALL
SELECT source, id, forecaster, category, repo, made_us, probability, outcome, presumed, unwatched, reason
FROM import_outcomes;
