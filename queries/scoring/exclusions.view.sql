-- version: 1
-- Every record that is left out of the score, and why. One row per source and id.
SELECT
    source, id, forecaster, category, repo,
    strftime('%Y-%m-%dT%H:%M:%SZ', made_us / 1000000, 'unixepoch') AS made_at,
    probability, reason
FROM records
WHERE reason IS NOT NULL;
