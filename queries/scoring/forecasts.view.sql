-- version: 1
-- Every scored verdict, take and imported forecast. One row per source and id.
SELECT
    source, id, forecaster, category, repo,
    strftime('%Y-%m-%dT%H:%M:%SZ', made_us / 1000000, 'unixepoch') AS made_at,
    probability, outcome, presumed, unwatched
FROM records
WHERE reason IS NULL;
