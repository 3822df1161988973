-- version: 3
-- The likeliest suspects of commit :key, or of the repairs that it brought in, and why. One row per repair and suspect.
SELECT substr(suspect.hash, 1, 12) AS suspect, coalesce(percent(probability), '') AS share, why, suspect.subject
FROM commit_rows AS named
CROSS JOIN commit_rows AS fix ON fix.repo_id = named.repo_id AND fix.landing = named.landing AND (named.is_mainline OR fix.id = named.id)
CROSS JOIN suspect_facts ON fix_id = fix.id
CROSS JOIN commit_rows AS suspect ON suspect.id = suspect_id
WHERE named.id = :key AND fix.id IN (SELECT fix_id FROM repair_rows)
ORDER BY fix.id, rank;
