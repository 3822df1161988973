-- version: 1
-- Where the selected repositories are whose fixes' lines have not all been traced. One row per repository.
SELECT path
FROM source_rows
WHERE id IN (SELECT id FROM selected_repos)
    AND id IN (SELECT repo_id FROM repairs WHERE fix_id NOT IN (SELECT fix_id FROM traced_fixes))
ORDER BY id;
