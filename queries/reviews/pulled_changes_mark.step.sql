-- version: 2
-- Marks as stale the changes of the pull requests that are new or replaced. Those after them are marked too, since a
-- pull request that was rebased reaches back only as far as the one before it. It comes before pull_summaries_fill.
WITH fresh AS MATERIALIZED (
    SELECT number, merged_us, merge_hash FROM pull_rows WHERE id > coalesce((SELECT last_id FROM summary_searches WHERE searched = 'pull_rows'), 0)
),

landings (repo_id, landing) AS (
    SELECT repo_id, landing FROM fresh CROSS JOIN commit_rows ON hash = merge_hash
    UNION ALL
    SELECT repo_id, landing
    FROM numbered_commits CROSS JOIN commit_rows ON id = commit_id
    WHERE number IN (SELECT number FROM fresh WHERE merged_us IS NULL OR merge_hash IS NULL)
    UNION ALL
    SELECT repo_id, landing FROM pull_changes WHERE pull_id NOT IN (SELECT id FROM pull_rows)
)

INSERT OR IGNORE INTO stale_changes
SELECT repo_id, landing
FROM (SELECT repo_id, min(landing) AS first_landing FROM landings GROUP BY repo_id)
CROSS JOIN commit_rows USING (repo_id)
WHERE landing >= first_landing;

-- A pull request that never landed has no change to mark, and yet keeps files from tying its verdicts.
INSERT OR IGNORE INTO stale_verdicts
SELECT event_id FROM verdict_rows
WHERE pull_request IS NOT NULL AND NOT EXISTS (SELECT 1 FROM verdict_changes WHERE verdict_id = event_id AND tied_by <> 'files');
