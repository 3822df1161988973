-- version: 5
-- The verdicts on a change that failed: those that name it, and each skill's last word on it. A verdict on a pull request
-- that was rebased covers each of its changes. So does one on a mainline merge that only brings in others, from its own time on.
-- One row per verdict, culprit and repair.
SELECT verdict_id, verdict, fix_id, culprit_id, evidence, fixed_us, repaired_us
FROM settings
CROSS JOIN counted_blames AS faults
CROSS JOIN commit_rows AS judged ON judged.id IN (
    SELECT faults.change_id
    UNION ALL
    SELECT last_change_id FROM pull_changes WHERE change_id = faults.change_id AND NOT is_last
    UNION ALL
    SELECT id FROM commit_rows WHERE (repo_id, landing, is_mainline) = (faults.repo_id, change_landing, 1))
CROSS JOIN verdict_changes AS said ON (said.repo_id, said.landing, said.change_id) = (judged.repo_id, judged.landing, judged.id)
WHERE CASE
    WHEN said.change_id = faults.change_id THEN is_in_time(faults) AND (tied_by <> 'files' OR is_last_word(said))
    WHEN EXISTS (SELECT 1 FROM change_facts WHERE change_id = said.change_id)
        THEN is_in_time(faults) AND EXISTS (SELECT 1 FROM pull_changes WHERE (pull_id, change_id) = (said.pull_id, faults.change_id))
    ELSE faults.landing > change_landing AND repaired_us <= min(now_us, said.merged_us + days_us(within_days))
END;
