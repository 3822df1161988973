-- version: 4
-- public
-- Every scored verdict, take and imported forecast. One row per source and id.
SELECT source, id, forecaster, category, repo, made_at, probability, outcome, presumed, unwatched, unwatched_because
FROM selection
WHERE reason IS NULL
keep_whole_once_filtered(NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
