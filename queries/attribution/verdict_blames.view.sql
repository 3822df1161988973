-- version: 5
-- The passing verdicts on a change that holds a culprit: those that name the change, and each skill's last word on it.
-- A verdict on a pull request that was rebased covers each of its changes, and so does one on a mainline merge that only
-- brings in others. One row per verdict, culprit and repair.
SELECT verdict_id, is_blamable, fix_id, culprit_id, evidence, fixed_us
FROM settings
CROSS JOIN counted_blames AS faults
CROSS JOIN verdict_changes AS said ON said.repo_id = faults.repo_id AND said.landing = change_landing AND said.change_id = faults.change_id
WHERE repaired_us <= now_us AND verdict = 'PASS' AND (tied_by <> 'files' OR NOT EXISTS (
    SELECT 1 FROM verdict_changes AS later
    WHERE in_change(later, said) AND (later.skill, later.ledger_id) = (said.skill, said.ledger_id)
        AND (later.said_us, later.verdict_id) > (said.said_us, said.verdict_id)))

UNION ALL

SELECT verdict_id, is_blamable, fix_id, culprit_id, evidence, fixed_us
FROM settings
CROSS JOIN pull_changes AS parts
CROSS JOIN counted_blames AS faults ON faults.change_id = parts.change_id
CROSS JOIN verdict_changes AS said ON (said.repo_id, said.landing, said.pull_id) = (parts.repo_id, parts.landing, parts.pull_id)
WHERE NOT is_last AND repaired_us <= now_us AND verdict = 'PASS'

UNION ALL

SELECT verdict_id, is_blamable, fix_id, culprit_id, evidence, fixed_us
FROM settings
CROSS JOIN counted_blames AS faults
CROSS JOIN commit_rows AS merge ON (merge.repo_id, merge.landing, merge.is_mainline) = (faults.repo_id, change_landing, 1)
CROSS JOIN verdict_changes AS said ON (said.repo_id, said.landing, said.change_id) = (merge.repo_id, merge.landing, merge.id)
WHERE merge.id <> faults.change_id AND merge.id NOT IN (SELECT change_id FROM change_facts)
    AND faults.landing > change_landing AND repaired_us <= now_us AND verdict = 'PASS';
