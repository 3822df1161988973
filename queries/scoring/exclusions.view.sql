-- version: 3
-- public
-- Every record that is left out of the score, and why. One row per source and id.
SELECT source, id, forecaster, category, repo, made_at, probability, reason
FROM selection
WHERE reason IS NOT NULL
keep_whole_once_filtered(NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
