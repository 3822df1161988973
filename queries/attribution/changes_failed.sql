-- version: 1
-- The changes that were repaired within the time given, settled or not, newest first. One row per change.
SELECT
    repo, hash, merged_at, pull_request, title, author, agent, size,
    repair, repair_pull_request, repair_title, days_to_repair, evidence, probability, is_settled, repo_url
FROM changes
WHERE repair IS NOT NULL
ORDER BY merged_at DESC, repo, hash;
