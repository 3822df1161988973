-- version: 1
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
    fix.committed_us AS fixed_us
FROM fix_culprits
CROSS JOIN commit_rows AS fix ON fix.id = fix_culprits.fix_id
CROSS JOIN commit_rows AS culprit ON culprit.id = fix_culprits.culprit_id
CROSS JOIN commit_rows AS change ON change.repo_id = culprit.repo_id AND change.landing = culprit.landing AND change.is_mainline = 1
WHERE culprit.landing < fix.landing AND fix.committed_us <= (SELECT now_us FROM settings);
