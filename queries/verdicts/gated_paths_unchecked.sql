-- version: 1
-- Whether the step gated_paths_check might find anything new. One row.
SELECT EXISTS (SELECT 1 FROM verdict_paths) AND EXISTS (SELECT 1 FROM commit_rows)
    AND state IS NOT (SELECT value FROM meta WHERE key = 'gated_paths_checked') AS is_due
FROM path_state;
