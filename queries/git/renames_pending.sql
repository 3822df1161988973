-- version: 1
-- Fixes of repository :repo_id whose renames are still to be counted. One row per commit.
SELECT
    commit_id AS id,
    hash,
    EXISTS (SELECT 1 FROM commit_paths WHERE commit_id = fix_commits.commit_id AND change = 'added')
        AND EXISTS (SELECT 1 FROM commit_paths WHERE commit_id = fix_commits.commit_id AND change = 'deleted') AS can_rename
FROM fix_commits
WHERE repo_id = :repo_id AND commit_id NOT IN (SELECT commit_id FROM commit_renames);
