-- version: 2
-- Where the unwatched verdicts are, and whether calib has that repository. One row per name.
SELECT
    repo,
    sum(n) AS verdicts,
    repo IN (SELECT name FROM repo_aliases) AS is_ingested,
    repo IN (SELECT repo_names.name FROM repo_names JOIN repos ON repos.id = repo_names.repo_id WHERE shallow <> '') AS is_shallow
FROM errors
WHERE unwatched
GROUP BY repo
ORDER BY verdicts DESC, repo;
