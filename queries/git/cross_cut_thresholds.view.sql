-- version: 2
-- The size above which a fix is too broad to say much about any one verdict: a high percentile
-- of recent fixes, or a fixed number of files while there are few. One row per repository.
WITH recent AS (
    SELECT
        repo_id,
        size,
        row_number() OVER (PARTITION BY repo_id ORDER BY size) AS rank,
        count(*) OVER (PARTITION BY repo_id) AS fixes
    FROM fix_commits, settings
    WHERE kind <> 'issue' AND committed_us BETWEEN now_us - days_us(cross_cut_days) AND now_us
)

SELECT repos.id AS repo_id, repos.name AS repo, coalesce(recent.size, cross_cut_files) AS threshold
FROM repos
CROSS JOIN settings
LEFT JOIN recent ON recent.repo_id = repos.id AND recent.fixes >= cross_cut_fewest_fixes
    AND recent.rank = (cross_cut_percentile * recent.fixes + 99) / 100;
