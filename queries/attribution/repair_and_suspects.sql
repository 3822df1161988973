-- version: 1
-- Repair :fix_id and then its likeliest suspects, as a model is shown them: in the order of their hashes, which says
-- nothing of their rank. One row per commit.
SELECT id, hash, message, '' AS facts, 0 AS is_suspect FROM commit_rows WHERE id = :fix_id
UNION ALL
SELECT suspect.id, suspect.hash, suspect.message, suspect_facts.why, 1
FROM suspect_facts
CROSS JOIN commit_rows AS suspect ON suspect.id = suspect_id
WHERE fix_id = :fix_id
ORDER BY is_suspect, hash;
