-- version: 2
-- The commits that mend a fault, on the mainline or behind a merge, and how each was recognised. One row per commit.
WITH recognised (fix_id, recognised_by) AS (
    SELECT id, 'person' FROM corrections CROSS JOIN commit_rows ON hash = fix WHERE word = 'culprit'
    UNION ALL
    SELECT fix_id, recognised_by
    FROM repair_claims
    CROSS JOIN commit_rows ON id = fix_id
    WHERE NOT EXISTS (SELECT 1 FROM corrections WHERE fix = hash)
        AND (names_culprit OR recognised_by = 'revert'
            OR NOT EXISTS (SELECT 1 FROM traced_fixes WHERE fix_id = id AND NOT changes_code)
                AND NOT EXISTS (SELECT 1 FROM culprit_judgements WHERE fix = hash AND word = 'not a fix'))
)

SELECT fix_id, repo_id, hash, recognised_by FROM recognised CROSS JOIN commit_rows ON id = fix_id WHERE +landing > 0;
