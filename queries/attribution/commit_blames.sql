-- version: 4
-- The repairs and culprits that concern commit :key. One row per pair.
SELECT
    fix.hash AS repair,
    culprit.hash AS culprit,
    evidence,
    evidence || coalesce(': ' || reason, '') AS grounds,
    probability,
    status,
    round(days_to_repair, 1) AS days,
    iif(change_of(fix.id) = change_of(:key), coalesce(culprit.subject, ''), fix.subject) AS other_subject
FROM commit_links
CROSS JOIN commit_rows AS fix ON fix.id = fix_id
LEFT JOIN commit_rows AS culprit ON culprit.id = culprit_id
WHERE commit_id = :key
ORDER BY fix.landing, fix.id, culprit.id;
