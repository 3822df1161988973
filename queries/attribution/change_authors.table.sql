-- version: 2
-- refills: (repo_id, landing) IN stale_changes
-- Who wrote the commits of each change, named through .mailmap. Whoever pressed the merge button did not.
-- One row per change and author.
SELECT repo_id, landing, min(id) AS first_commit_id, proper_name(commit_rows.repo_id, author_name, author_email) AS author
FROM due_changes
CROSS JOIN commit_rows USING (repo_id, landing)
WHERE parent_count < 2
GROUP BY repo_id, landing, author;
