-- version: 1
-- The size above which a fix is too broad to say much about any one verdict: the 90th percentile
-- of the last 90 days' fixes, or 20 while there are fewer than 30. One row per repository.
WITH recent AS (
    SELECT
        repo_id,
        size,
        row_number() OVER (PARTITION BY repo_id ORDER BY size) AS rank,
        count(*) OVER (PARTITION BY repo_id) AS fixes
    FROM fix_commits, settings
    WHERE kind <> 'issue' AND committed_us BETWEEN now_us - 90 * 86400000000 AND now_us
)

SELECT repos.id AS repo_id, repos.name AS repo, coalesce(recent.size, 20) AS threshold
FROM repos
LEFT JOIN recent ON recent.repo_id = repos.id AND recent.fixes >= 30 AND recent.rank = (9 * recent.fixes + 9) / 10;
