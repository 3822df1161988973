-- version: 5
-- The verdicts on a change that failed: those that name it, and each skill's last word on it. A verdict on a pull request
-- that was rebased covers each of its changes, and so does one on a mainline merge that only brings in others.
-- One row per verdict, culprit and repair.
SELECT verdict_id, verdict, fix_id, culprit_id, evidence, fixed_us, repaired_us
FROM settings
CROSS JOIN counted_blames AS faults
CROSS JOIN verdict_changes AS said ON said.repo_id = faults.repo_id AND said.landing = change_landing AND said.change_id = faults.change_id
WHERE is_in_time(faults) AND (tied_by <> 'files' OR is_last_word(said))

UNION ALL

SELECT verdict_id, verdict, fix_id, culprit_id, evidence, fixed_us, repaired_us
FROM settings
CROSS JOIN pull_changes AS parts
CROSS JOIN counted_blames AS faults ON faults.change_id = parts.change_id
CROSS JOIN verdict_changes AS said ON (said.repo_id, said.landing, said.pull_id) = (parts.repo_id, parts.landing, parts.pull_id)
WHERE NOT is_last AND is_in_time(faults)

UNION ALL

SELECT verdict_id, verdict, fix_id, culprit_id, evidence, fixed_us, repaired_us
FROM settings
CROSS JOIN counted_blames AS faults
CROSS JOIN commit_rows AS merge ON (merge.repo_id, merge.landing, merge.is_mainline) = (faults.repo_id, change_landing, 1)
CROSS JOIN verdict_changes AS said ON (said.repo_id, said.landing, said.change_id) = (merge.repo_id, merge.landing, merge.id)
WHERE merge.id <> faults.change_id AND merge.id NOT IN (SELECT change_id FROM change_facts)
    AND faults.landing > change_landing AND repaired_us <= min(now_us, said.merged_us + days_us(within_days));
