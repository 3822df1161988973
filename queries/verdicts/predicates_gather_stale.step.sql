-- version: 1
-- As predicates_gather, for the stale verdicts of every ledger, whatever the clock says or a log holds.
DROP TABLE IF EXISTS temp.live_predicates;
DROP TABLE IF EXISTS temp.window_commits;

CREATE TEMP TABLE live_predicates AS
SELECT predicates.*, repo_id, iif(form = 'referencing', fold_case(argument), NULL) AS token
FROM stale_verdicts
CROSS JOIN checkable_predicates AS predicates USING (verdict_id)
CROSS JOIN verdict_projects ON id = project_id
JOIN repo_aliases ON name = repo;

CREATE TEMP TABLE window_commits AS
SELECT id AS commit_id, repo_id, committed_us, id IN (SELECT commit_id FROM fix_commits) AS is_fix
FROM (SELECT repo_id, min(made_us) AS from_us, max(due_us) AS until_us FROM live_predicates GROUP BY repo_id)
CROSS JOIN commit_rows USING (repo_id)
WHERE committed_us BETWEEN from_us AND until_us;
