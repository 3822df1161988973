-- version: 2
-- The period whose fixes have been held against the verdicts that name a repository. A verdict is watched if it was made
-- from from_us to last_made_us, so that its whole grace period lies inside. One row per ledger and name.
SELECT
    watches.ledger_id,
    names.name AS repo,
    min(watches.from_us) AS from_us,
    max(watches.until_us) AS until_us,
    max(min(watches.until_us, repos.known_us)) - days_us((SELECT grace_days FROM settings)) AS last_made_us
FROM watches
JOIN repos ON repos.id = watches.repo_id
JOIN repo_aliases AS names ON names.repo_id = watches.repo_id
GROUP BY watches.ledger_id, names.name;
