-- version: 2
-- refills: (repo_id, landing) IN stale_changes
-- The commits that mend a fault, on the mainline or behind a merge, and how each was recognised. A person's word is
-- final. A model's, or a diff that changes no code, clears only a commit that names no culprit. One row per commit.
SELECT id AS fix_id, commit_rows.repo_id, commit_rows.landing, hash, iif(corrections.word = 'culprit', 'person', recognised_by) AS recognised_by
FROM due_changes
CROSS JOIN commit_rows USING (repo_id, landing)
LEFT JOIN repair_claims ON repair_claims.fix_id = id
LEFT JOIN commit_corrections AS corrections ON corrections.fix_id = id
WHERE coalesce(
    corrections.word = 'culprit',
    names_culprit OR recognised_by = 'revert' OR recognised_by IS NOT NULL
        AND NOT EXISTS (SELECT 1 FROM traced_fixes WHERE fix_id = id AND NOT changes_code)
        AND NOT EXISTS (SELECT 1 FROM culprit_judgements WHERE fix = hash AND word = 'not a fix'));
