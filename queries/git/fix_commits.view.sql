-- version: 3
-- The fixes that can blame a verdict: marked commits on the mainline, and commits that a
-- regression issue names. One row per commit.
WITH named AS MATERIALIZED (SELECT * FROM issue_commits),

candidates (commit_id, fix_kind) AS (
    SELECT commit_id, fix_kind FROM commit_marks WHERE fix_kind IS NOT NULL
    UNION ALL
    SELECT commit_id, NULL FROM named WHERE commit_id NOT IN (SELECT commit_id FROM commit_marks WHERE fix_kind IS NOT NULL)
)

SELECT
    commit_rows.id AS commit_id,
    repo_id,
    hash,
    committed_us,
    landing,
    coalesce(iif(is_mainline, fix_kind, NULL), 'issue') AS kind,
    issue,
    (SELECT count(*) FROM commit_paths WHERE commit_id = commit_rows.id)
        - coalesce((SELECT renames FROM commit_renames WHERE commit_id = commit_rows.id), 0) AS size
FROM candidates
CROSS JOIN commit_rows ON commit_rows.id = candidates.commit_id
LEFT JOIN named ON named.commit_id = +commit_rows.id -- without its integer affinity, SQLite can index the list
WHERE is_mainline OR issue IS NOT NULL;
