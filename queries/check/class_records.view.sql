-- version: 1
-- The record by which a branch of each class is judged now. One row per repository and class that has one.
SELECT repo_id, class, count(*) AS similar, sum(failed) AS failed
FROM settings CROSS JOIN policy_changes
WHERE is_eligible AND now_us < leaves_record_at(merged_us)
GROUP BY repo_id, class;
