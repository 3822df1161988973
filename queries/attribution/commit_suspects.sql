-- version: 5
-- The likeliest suspects of commit :key, or of the repairs that it brought in, and why. One row per repair and suspect.
SELECT suspect.hash AS suspect, probability AS share, why, suspect.subject
FROM change_commits AS named
CROSS JOIN change_commits AS fix ON in_change(fix, named) AND named.commit_id IN (named.change_id, fix.commit_id)
CROSS JOIN suspect_facts ON fix_id = fix.commit_id
CROSS JOIN commit_rows AS suspect ON suspect.id = suspect_id
WHERE named.commit_id = :key AND fix_id IN (SELECT fix_id FROM repair_rows)
ORDER BY fix_id, rank;
