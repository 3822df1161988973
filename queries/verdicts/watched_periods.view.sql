-- version: 4
-- The period whose fixes have been held against the verdicts that name a repository. Walkback has seen what was reconciled,
-- and evidence sees the whole history. A verdict is watched if it was made from from_us to last_made_us, so that its whole
-- grace period lies inside. One row per ledger and name.
WITH periods (ledger_id, repo, repo_id, from_us, until_us) AS (
    SELECT ledger_id, name, repo_id, from_us, watches.until_us
    FROM settings CROSS JOIN watches JOIN repo_aliases USING (repo_id)
    WHERE attribution <> 'evidence'
    UNION ALL
    SELECT ledger_id, name, repo_id, known_from(repo_aliases.repo_id, lookback_start(lookback_days)), now_us
    FROM settings CROSS JOIN verdict_projects JOIN repo_aliases ON name = repo
    WHERE attribution = 'evidence'
)

SELECT
    ledger_id,
    repo,
    min(from_us) AS from_us,
    max(until_us) AS until_us,
    max(min(until_us, known_us)) - days_us((SELECT grace_days FROM settings)) AS last_made_us
FROM periods
CROSS JOIN repos ON id = repo_id
GROUP BY ledger_id, repo;
