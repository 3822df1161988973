-- version: 1
-- When verdicts that name a repository have had fixes held against them. Any repository watches
-- those that name none. One row per ledger and name.
WITH names AS (
    SELECT repo_id, name FROM repo_names
    UNION
    SELECT id, 'unknown' FROM repos
)

SELECT watches.ledger_id, names.name AS repo, min(watches.from_us) AS from_us, max(watches.until_us) AS until_us
FROM watches
JOIN names ON names.repo_id = watches.repo_id
GROUP BY watches.ledger_id, names.name;
