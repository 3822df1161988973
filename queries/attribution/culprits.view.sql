-- version: 2
-- The commit that each fix repaired, newest fix first. One row per fix and culprit.
SELECT
    repos.name AS repo,
    fix.hash AS fix,
    culprit.hash AS culprit,
    fix_culprits.evidence,
    (fix.committed_us - culprit.committed_us) / 86400e6 AS days,
    fix_culprits.reason,
    iso_time(fix.committed_us) AS fixed_at,
    fix.subject AS fix_subject,
    culprit.subject AS culprit_subject
FROM fix_culprits
CROSS JOIN commit_rows AS fix ON fix.id = fix_culprits.fix_id
CROSS JOIN selected_repos AS repos ON repos.id = fix.repo_id
LEFT JOIN commit_rows AS culprit ON culprit.id = fix_culprits.culprit_id
ORDER BY fix.committed_us DESC, fix.id DESC, culprit.id;
