-- version: 2
-- The fixes that can blame a verdict: marked commits on the mainline, and commits that a
-- regression issue names. One row per commit.
SELECT
    commit_rows.id AS commit_id,
    commit_rows.repo_id,
    commit_rows.hash,
    commit_rows.committed_us,
    commit_rows.landing,
    coalesce(iif(commit_rows.is_mainline, commit_marks.fix_kind, NULL), 'issue') AS kind,
    issue_commits.issue,
    (SELECT count(*) FROM commit_paths WHERE commit_id = commit_rows.id)
        - coalesce((SELECT renames FROM commit_renames WHERE commit_id = commit_rows.id), 0) AS size
FROM commit_rows
LEFT JOIN commit_marks ON commit_marks.commit_id = commit_rows.id
LEFT JOIN issue_commits ON issue_commits.commit_id = +commit_rows.id -- without its integer affinity, SQLite can index the view
WHERE commit_rows.is_mainline AND commit_marks.fix_kind IS NOT NULL OR issue_commits.issue IS NOT NULL;
