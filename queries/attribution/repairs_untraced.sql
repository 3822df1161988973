-- version: 2
-- The repairs of repository :repo_id that lack line evidence on the basis :basis, or with :is_retrying, that lacked a file.
-- One row per commit, oldest first.
SELECT id, message
FROM (SELECT fix_id FROM repair_claims UNION SELECT fix_id FROM named_culprit_rows) AS claims
CROSS JOIN commit_rows ON id = fix_id AND +repo_id = :repo_id
WHERE NOT EXISTS (SELECT 1 FROM traced_fixes WHERE fix_id = claims.fix_id AND basis = :basis AND (is_complete OR NOT :is_retrying))
ORDER BY id;
