-- version: 3
-- The repairs and culprits that concern commit :key. One row per pair.
SELECT
    substr(fix.hash, 1, 12) AS repair,
    coalesce(substr(culprit.hash, 1, 12), '') AS culprit,
    evidence || coalesce(': ' || reason, '') AS evidence,
    coalesce(percent(probability), '') AS sure,
    status,
    coalesce(round(days_to_repair, 1) || '', '') AS days,
    iif(change_of(fix.id) = change_of(:key), coalesce(culprit.subject, ''), fix.subject) AS other_subject
FROM commit_links
CROSS JOIN commit_rows AS fix ON fix.id = fix_id
LEFT JOIN commit_rows AS culprit ON culprit.id = culprit_id
WHERE commit_id = :key
ORDER BY fix.landing, fix.id, culprit.id;
