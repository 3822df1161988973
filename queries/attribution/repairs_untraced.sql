-- version: 1
-- The repairs of repository :repo_id that lack line evidence on the basis :basis, or with :is_retrying, that lacked a file.
-- One row per commit, oldest first.
SELECT id, message
FROM commit_rows
WHERE id IN (SELECT fix_id FROM repair_claims UNION SELECT fix_id FROM named_culprits)
    AND +repo_id = :repo_id AND landing > 0
    AND NOT EXISTS (SELECT 1 FROM traced_fixes WHERE fix_id = id AND basis = :basis AND (is_complete OR NOT :is_retrying))
ORDER BY id;
