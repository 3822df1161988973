-- version: 2
-- Culprits that reached the mainline before their fix did. A fault that was fixed on its own branch
-- never got past anyone. One row per fix and culprit.
SELECT
    fix_culprits.fix_id,
    fix_culprits.culprit_id,
    fix_culprits.evidence,
    culprit.repo_id,
    culprit.hash AS culprit_hash,
    culprit.authored_us,
    change.id AS change_id,
    change.landing,
    change.committed_us AS landed_us,
    fix.hash AS fix_hash,
    fix.committed_us AS fixed_us,
    fix_change.id AS fix_change_id,
    max(0.0, (fix_change.committed_us - change.committed_us) / 86400e6) AS days_to_repair,
    fix_culprits.probability
FROM fix_culprits
CROSS JOIN commit_rows AS fix ON fix.id = fix_culprits.fix_id
CROSS JOIN commit_rows AS culprit ON culprit.id = fix_culprits.culprit_id
CROSS JOIN commit_rows AS change ON landed_as(change, culprit)
CROSS JOIN commit_rows AS fix_change ON landed_as(fix_change, fix)
WHERE culprit.landing < fix.landing AND fix_change.committed_us <= (SELECT now_us FROM settings);
