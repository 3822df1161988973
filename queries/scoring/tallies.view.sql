-- version: 1
-- Every record, in the form that is quickest to add up. One row stands for n records that are alike
-- in everything that a statistic looks at.
SELECT source, forecaster, category, repo, made_us, probability, outcome, presumed, unwatched, reason, n, ledger_id, is_superseded
FROM (SELECT verdict_id, n FROM verdict_tallies LIMIT -1) AS verdict_tallies -- the limit keeps this the outer loop
CROSS JOIN verdict_outcomes ON verdict_outcomes.verdict_id = verdict_tallies.verdict_id

UNION ALL
SELECT source, forecaster, category, repo, made_us, probability, outcome, presumed, unwatched, reason, 1, NULL, 0
FROM records
WHERE source <> 'verdicts';
