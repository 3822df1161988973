-- version: 4
-- The period whose fixes have been held against the verdicts that name a repository. Walkback has seen what was reconciled,
-- and evidence sees the whole history. A verdict is watched if it was made from from_us to last_made_us, so that its whole
-- grace period lies inside. One row per ledger and name.
WITH periods AS (
    SELECT
        projects.ledger_id, repo, known_us, grace_days,
        iif(attribution = 'evidence', known_from(repos.id, lookback_start(lookback_days)), watches.from_us) AS from_us,
        iif(attribution = 'evidence', now_us, watches.until_us) AS until_us
    FROM settings
    CROSS JOIN verdict_projects AS projects
    JOIN repo_aliases ON repo_aliases.name = repo
    CROSS JOIN repos ON repos.id = repo_aliases.repo_id
    LEFT JOIN watches ON watches.ledger_id = projects.ledger_id AND watches.repo_id = repos.id
)

SELECT ledger_id, repo, min(from_us) AS from_us, max(until_us) AS until_us, max(min(until_us, known_us)) - days_us(grace_days) AS last_made_us
FROM periods
WHERE from_us IS NOT NULL
GROUP BY ledger_id, repo;
