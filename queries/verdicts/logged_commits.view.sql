-- version: 1
-- The commit that each line of a falsification log names, by its hash or the start of it. It is null if calib
-- has read no such commit, or several different ones. One row per line.
SELECT event_id, (
    SELECT min(id) FROM commit_rows WHERE abbreviates(commit_ref, commit_rows.hash) HAVING min(commit_rows.hash) = max(commit_rows.hash)
) AS commit_id
FROM falsification_rows;
