-- version: 3
-- Where the selected repositories are that have repairs whose lines are not traced. One row per repository.
SELECT path
FROM source_rows
WHERE id IN (SELECT id FROM selected_repos)
    AND id IN (SELECT repo_id FROM repair_rows WHERE recognised_by <> 'person' AND fix_id NOT IN (SELECT fix_id FROM traced_fixes))
ORDER BY id;
