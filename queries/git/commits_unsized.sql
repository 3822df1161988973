-- version: 2
-- The commits of repository :repo_id whose diffs are still to be read: they are new, lacked a file's contents last time, or were
-- read in another way than :basis names. One row per commit, newest first, since git packs old versions as changes to newer ones.
SELECT id, iif(basis = :basis, missing_blob, NULL) AS missing_blob
FROM commit_rows
LEFT JOIN commit_diffs INDEXED BY commit_diffs_sizes ON commit_id = id
WHERE repo_id = :repo_id AND (basis IS NOT :basis OR missing_blob IS NOT NULL)
ORDER BY landing DESC;
