-- version: 5
-- public
-- The commit that each repair mended, newest repair first. One row per repair and culprit.
SELECT
    repos.name AS repo,
    fix.hash AS fix,
    culprit.hash AS culprit,
    blames.evidence,
    (fix.committed_us - culprit.committed_us) / 86400e6 AS days,
    blames.reason,
    iso_time(fix.committed_us) AS fixed_at,
    fix.subject AS fix_subject,
    culprit.subject AS culprit_subject,
    blames.probability,
    (SELECT pull_request FROM commit_titles WHERE commit_id = blames.change_id) AS culprit_pull_request,
    blames.recognised_by,
    blames.status
FROM blames
CROSS JOIN commit_rows AS fix ON fix.id = blames.fix_id
CROSS JOIN selected_repos AS repos ON repos.id = fix.repo_id
LEFT JOIN commit_rows AS culprit ON culprit.id = blames.culprit_id
ORDER BY fix.committed_us DESC, fix.id DESC, culprit.id
keep_whole();
