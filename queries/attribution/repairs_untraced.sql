-- version: 2
-- The repairs of repository :repo_id that lack line evidence on the basis :basis, or with :is_retrying, that lacked a file.
-- One row per commit, oldest first.
SELECT id, message
FROM commit_rows
WHERE repo_id = :repo_id
    AND (EXISTS (SELECT 1 FROM repair_claims WHERE fix_id = id) OR EXISTS (SELECT 1 FROM named_culprit_rows WHERE fix_id = id))
    AND NOT EXISTS (SELECT 1 FROM traced_fixes WHERE fix_id = id AND basis = :basis AND (is_complete OR NOT :is_retrying))
ORDER BY id;
