-- version: 3
-- Counts the verdicts that calib could not have seen refuted, with the possible causes, such as a repository that is not
-- ingested or not fetched. One row per repository, as verdicts name it, and reason.
SELECT
    repo,
    unwatched_because,
    sum(n) AS verdicts,
    repo IN (SELECT name FROM repo_aliases) AS is_ingested,
    repo IN (SELECT repo_names.name FROM repo_names JOIN repos ON repos.id = repo_names.repo_id WHERE shallow <> '') AS is_shallow,
    (
        SELECT date(max(known_us) / 1000000, 'unixepoch') FROM repo_aliases JOIN repos ON repos.id = repo_id
        WHERE repo_aliases.name = repo HAVING max(known_us) < (SELECT now_us - days_us(1) FROM settings)
    ) AS known_until
FROM errors
WHERE unwatched
GROUP BY repo, unwatched_because
ORDER BY verdicts DESC, repo, unwatched_because;
