-- version: 1
-- The reviews of the change that landed commit :key. One row per reviewer.
SELECT reviewer, level, origin
FROM commit_rows AS own
JOIN review_ties USING (repo_id, landing)
WHERE own.id = :key
ORDER BY reviewer;
