-- version: 2
-- When verdicts that name a repository have had fixes held against them.
-- One row per ledger and name.
SELECT watches.ledger_id, names.name AS repo, min(watches.from_us) AS from_us, max(watches.until_us) AS until_us
FROM watches
JOIN repo_aliases AS names ON names.repo_id = watches.repo_id
GROUP BY watches.ledger_id, names.name;
