-- version: 1
-- The recent faults of the run's repository in the files that the JSON array :paths names, newest repair first. One row per failed change.
SELECT
    group_concat(path, ', ') AS files, change.hash, change.pull_request, change.title,
    fix.hash AS repair, fix_change.pull_request AS repair_pull_request, date(iso_time(repaired_us)) AS repaired_on
FROM settings
CROSS JOIN (
    SELECT change_id, path FROM fault_paths CROSS JOIN paths ON paths.id = path_id WHERE path IN (SELECT value FROM json_each(:paths)) ORDER BY path
) AS faults
CROSS JOIN change_facts AS change USING (change_id)
CROSS JOIN blames ON blames.rowid = first_fault_of(change.change_id)
CROSS JOIN commit_rows AS fix ON fix.id = fix_id
LEFT JOIN change_facts AS fix_change ON fix_change.change_id = fix_change_id
WHERE repaired_us > now_us - days_us(record_days)
GROUP BY change.change_id
ORDER BY repaired_us DESC, change.change_id DESC;
