-- version: 2
-- Repair :fix_id and then its suspects, as a model is shown them: in the order of their hashes, which says nothing of their
-- rank. Unless :is_audit, a commit that the repair names is the only one. One row per commit.
WITH named AS (
    SELECT culprit_id, iif(evidence = 'revert', 'the repair reverts it', 'the repair''s message blames it') AS why
    FROM commit_rows CROSS JOIN fix_culprits USING (repo_id, landing)
    WHERE id = :fix_id AND fix_id = id AND evidence IN ('revert', 'message') AND NOT :is_audit
    LIMIT 6
),

suspects (suspect_id, why) AS (
    SELECT * FROM named
    UNION ALL
    -- The faintest are left out, to make room for the others' diffs.
    SELECT suspect_id, why FROM suspect_facts
    WHERE fix_id = :fix_id AND (rank <= 2 OR probability >= 0.03) AND NOT EXISTS (SELECT 1 FROM named)
)

SELECT
    id, hash, message,
    iif(branch_commits > 0, 'it follows other commits on its own branch, and what those broke is "none"', '') AS facts,
    0 AS is_suspect
FROM commit_rows LEFT JOIN traced_fixes ON fix_id = id
WHERE id = :fix_id
UNION ALL
SELECT id, hash, message, why, 1 FROM suspects CROSS JOIN commit_rows ON id = suspect_id
ORDER BY is_suspect, hash;
