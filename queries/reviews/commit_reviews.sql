-- version: 2
-- The reviews of the change that landed commit :key. One row per reviewer.
SELECT reviewer, level, origin || iif(is_stale, ', of an earlier commit', '') AS origin
FROM change_commits
JOIN review_ties USING (repo_id, landing, change_id)
WHERE commit_id = :key
ORDER BY reviewer;
