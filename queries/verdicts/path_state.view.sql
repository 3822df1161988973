-- version: 1
-- A text that changes whenever a new path or a new commit has been read. One row.
SELECT json_array((SELECT max(id) FROM paths), (SELECT max(id) FROM commit_rows), (SELECT max(id) FROM verdict_projects)) AS state;
