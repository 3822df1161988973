-- version: 1
-- The blames that fail a change. A view counts one only from `repaired_us` on. One row per repair and culprit.
SELECT
    rowid AS blame_id, repo_id, landing, fix_id, culprit_id, evidence, probability,
    fixed_us, fix_change_id, repaired_us, change_id, change_landing, landed_us, days_to_repair
FROM blames
WHERE status = 'counted';
