-- version: 2
-- Decides which of the names that commits of repository :repo_id, from :first_commit_id on, give are evidence.
-- One row of named_culprit_rows per commit and name.
DELETE FROM named_culprit_rows WHERE is_fresh(fix_id);

WITH named (fix_id, evidence, culprit_id, value, matches) AS (
    SELECT revert_id, 'revert', target_id, NULL, 1 FROM reverts WHERE NOT is_reapplying
    UNION ALL
    SELECT commit_id, evidence, named_id, value, matches
    FROM culprit_names AS names
    WHERE CASE evidence
        WHEN 'message' THEN named_id IS NOT NULL
        -- "Fixes: 1234567" that matches no commit is a bug's number.
        WHEN 'trailer' THEN matches > 0 OR value GLOB '*[a-f]*'
        -- A squash repeats the reverts made on its branch, so one that leads nowhere counts only if the title agrees.
        ELSE form = 'hash'
            AND NOT EXISTS (SELECT 1 FROM culprit_names WHERE commit_id = names.commit_id AND evidence = 'revert' AND named_id IS NOT NULL)
            AND EXISTS (SELECT 1 FROM repair_marks WHERE commit_id = names.commit_id AND undone IS NOT NULL)
    END
)

INSERT INTO named_culprit_rows (fix_id, evidence, culprit_id, reason)
SELECT
    fix_id,
    evidence,
    culprit_id,
    CASE matches
        WHEN 0 THEN value || ' names no commit in ' || iif((SELECT shallow FROM repos WHERE id = fix.repo_id) <> '', 'this shallow clone', 'the history')
        WHEN 1 THEN NULL
        ELSE iif(culprit_id IS NULL, value || ' is ambiguous', NULL)
    END AS reason
FROM named
CROSS JOIN commit_rows AS fix ON fix.id = fix_id
WHERE fix_id >= :first_commit_id AND +repo_id = :repo_id;
