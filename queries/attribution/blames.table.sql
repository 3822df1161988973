-- version: 1
-- refills: (repo_id, landing) IN stale_changes
-- Each repair's culprit, with the probability that the repair mends something that misbehaved on the mainline and that
-- the culprit's change brought it in. Only a blame that is `counted` fails a change. `landing` is the repair's.
-- One row per repair and culprit, or one with a null culprit where that is unknown.
WITH weighed AS MATERIALIZED (
    SELECT
        pairs.*,
        clearings.reason AS why_cleared,
        iif(clearings.reason IS NULL, chance_of(fault_scores.score) * chance_of(origin_scores.score), NULL) AS probability
    FROM due_changes
    CROSS JOIN fix_culprits AS pairs USING (repo_id, landing)
    LEFT JOIN blame_clearings AS clearings USING (repo_id, landing, fix_id, culprit_id)
    LEFT JOIN fault_scores USING (fix_id, culprit_id)
    LEFT JOIN origin_scores USING (fix_id, culprit_id)
)

SELECT
    weighed.repo_id,
    weighed.landing,
    fix_id,
    culprit_id,
    evidence,
    coalesce(why_cleared, reason) AS reason,
    recognised_by,
    probability,
    CASE
        WHEN culprit_id IS NULL THEN 'unknown'
        WHEN why_cleared IS NOT NULL THEN 'cleared'
        WHEN probability <= (SELECT doubtful_probability FROM settings) THEN 'doubtful'
        ELSE 'counted'
    END AS status,
    fix.committed_us AS fixed_us,
    fix_change.id AS fix_change_id,
    fix_change.committed_us AS repaired_us,
    change.id AS change_id,
    change.landing AS change_landing,
    change.committed_us AS landed_us,
    max(0.0, (fix_change.committed_us - change.committed_us) / 86400e6) AS days_to_repair
FROM weighed
CROSS JOIN commit_rows AS fix ON fix.id = fix_id
CROSS JOIN commit_rows AS fix_change ON landed_as(fix_change, fix)
LEFT JOIN commit_rows AS culprit ON culprit.id = culprit_id
LEFT JOIN commit_rows AS change ON landed_as(change, culprit);
