-- version: 1
-- Who wrote the commits of each change, named through .mailmap. Whoever pressed the merge button did not.
-- One row per change and author.
SELECT DISTINCT repo_id, landing, proper_name(commit_rows.repo_id, author_name, author_email) AS author
FROM commit_rows
WHERE +landing > 0 AND parent_count < 2;
