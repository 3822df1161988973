-- version: 2
-- refills: (repo_id, landing) IN stale_changes
-- Each repair's culprit, with the probability that the repair mends something that misbehaved on the mainline and that
-- the culprit's change brought it in. Only a blame that is `counted` fails a change. `landing` is the repair's.
-- One row per repair and culprit, or one with a null culprit where that is unknown.
WITH weighed AS MATERIALIZED (
    SELECT
        pairs.*,
        clearings.reason AS why_cleared,
        -- A commit that was pushed to a branch such as develop took effect there at once, and not with the next release.
        iif(fix_change.is_outer AND change.is_inner, fix.committed_us, fix_change.merged_us) AS repaired_us,
        fix.committed_us AS fixed_us, fix_change.change_id AS fix_change_id,
        change.change_id, change.landing AS change_landing, change.merged_us AS landed_us,
        iif(clearings.reason IS NULL, chance_of(fault_scores.score) * chance_of(origin_scores.score), NULL) AS probability
    FROM due_changes
    CROSS JOIN fix_culprits AS pairs USING (repo_id, landing)
    LEFT JOIN blame_clearings AS clearings USING (repo_id, landing, fix_id, culprit_id)
    CROSS JOIN commit_rows AS fix ON fix.id = pairs.fix_id
    CROSS JOIN change_commits AS fix_change ON fix_change.commit_id = pairs.fix_id
    LEFT JOIN change_commits AS change ON change.commit_id = pairs.culprit_id
    LEFT JOIN fault_scores USING (fix_id, culprit_id)
    LEFT JOIN origin_scores USING (fix_id, culprit_id)
)

SELECT
    repo_id,
    landing,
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
    fixed_us,
    fix_change_id,
    repaired_us,
    change_id,
    change_landing,
    landed_us,
    max(0.0, (repaired_us - landed_us) / 86400e6) AS days_to_repair
FROM weighed;
