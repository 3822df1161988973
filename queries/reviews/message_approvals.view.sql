-- version: 1
-- Who approved a commit, by its message. Approving one's own work is no review, but a merge's author did not write it.
-- One row per commit and approval.
SELECT
    commit_id, reviewer,
    kind = 'self-reviewer' OR parent_count < 2
        AND (value = lower(author_email) OR reviewer = proper_name(approvals.repo_id, author_name, author_email)) AS is_by_author
FROM (
    SELECT commit_id, kind, value, repo_id, parent_count, author_name, author_email, proper_name(commit_rows.repo_id, name, value) AS reviewer
    FROM commit_trailers CROSS JOIN commit_rows ON id = commit_id
    WHERE kind IN ('reviewer', 'self-reviewer')
) AS approvals;
