-- version: 3
-- refills: (repo_id, landing) IN stale_changes
-- Culprits that reached the mainline before their repair did. A fault that was mended on its own branch never got past
-- anyone. `landing` is the repair's, and a view counts the fault only from `repaired_us` on. One row per repair and culprit.
SELECT
    pairs.repo_id,
    pairs.landing,
    fix_id,
    culprit_id,
    evidence,
    probability,
    fix.committed_us AS fixed_us,
    fix_change.id AS fix_change_id,
    fix_change.committed_us AS repaired_us,
    change.id AS change_id,
    change.landing AS change_landing,
    change.committed_us AS landed_us,
    max(0.0, (fix_change.committed_us - change.committed_us) / 86400e6) AS days_to_repair
FROM due_changes
CROSS JOIN fix_culprits AS pairs USING (repo_id, landing)
CROSS JOIN commit_rows AS fix ON fix.id = fix_id
CROSS JOIN commit_rows AS culprit ON culprit.id = culprit_id
CROSS JOIN commit_rows AS change ON landed_as(change, culprit)
CROSS JOIN commit_rows AS fix_change ON landed_as(fix_change, fix)
WHERE culprit.landing < fix.landing;
