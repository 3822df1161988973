-- version: 1
-- What --max-failure would now decide for a branch of each class, from the smallest. One row per repository and class that has a record.
SELECT
    repo_id, class, similar, failed, 1.0 * failed / similar AS failure_rate,
    wilson_low(failed, similar) AS failure_rate_low, wilson_high(failed, similar) AS failure_rate_high,
    iif(may_pass(failed, similar), 'pass', 'review') AS decision
FROM settings CROSS JOIN class_records
ORDER BY repo_id, group_order('class', class, 0, 0), class DESC;
