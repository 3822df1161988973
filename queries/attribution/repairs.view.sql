-- version: 1
-- The commits that have a culprit to find: fixes, reverts, and those that name one. One row per commit.
SELECT id AS fix_id, repo_id, hash
FROM commit_rows
WHERE +landing > 0 AND id IN (
    SELECT commit_id FROM fix_commits
    UNION SELECT commit_id FROM commit_marks WHERE is_revert
    UNION SELECT fix_id FROM named_culprits
);
