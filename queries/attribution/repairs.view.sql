-- version: 4
-- public
-- The commits that mend a fault, newest first, and how each was recognised. One row per repository and commit.
SELECT
    repos.name AS repo,
    fix.hash,
    iso_time(fix.committed_us) AS committed_at,
    fix.subject,
    recognised_by,
    change_facts.hash AS change,
    change_facts.pull_request
FROM selected_repos AS repos
CROSS JOIN repair_rows ON repair_rows.repo_id = repos.id
CROSS JOIN commit_rows AS fix ON fix.id = fix_id
LEFT JOIN change_facts ON change_facts.change_id = change_of(fix.id)
ORDER BY fix.committed_us DESC, fix.id DESC
keep_whole();
