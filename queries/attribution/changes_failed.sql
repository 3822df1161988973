-- version: 2
-- The changes that were repaired within the time given, settled or not, newest repair first. --repaired-since applies. One row per change.
SELECT
    repo, hash, merged_at, pull_request, title, author, agent, size,
    repair, repair_pull_request, repair_title, days_to_repair, evidence, probability, is_settled, repo_url, repaired_at,
    how_sure(probability) AS how_sure
FROM settings CROSS JOIN changes
WHERE repaired_at >= coalesce(iso_time(repaired_since_us), '')
ORDER BY repaired_at DESC, merged_at DESC, repo, hash;
