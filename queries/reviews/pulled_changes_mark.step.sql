-- version: 1
-- Marks as stale the changes of the pull requests that are new or replaced. Those after them are marked too, since a
-- pull request that was rebased reaches back only as far as the one before it. It comes before pull_summaries_fill.
WITH landings (repo_id, landing) AS (
    SELECT repo_id, landing
    FROM pull_rows CROSS JOIN commit_rows ON hash = merge_hash
    WHERE pull_rows.id > coalesce((SELECT last_id FROM summary_searches WHERE searched = 'pull_rows'), 0)
    UNION ALL
    SELECT repo_id, landing FROM pull_changes WHERE pull_id NOT IN (SELECT id FROM pull_rows)
)

INSERT OR IGNORE INTO stale_changes
SELECT repo_id, landing
FROM (SELECT repo_id, min(landing) AS first_landing FROM landings GROUP BY repo_id)
CROSS JOIN commit_rows USING (repo_id)
WHERE landing >= first_landing;
