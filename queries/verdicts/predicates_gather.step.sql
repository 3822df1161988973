-- version: 2
-- Lists the predicates of the ledger being reconciled that could fire now, and the commits that could fire
-- them. `live_predicates` has one row per verdict and repository, and `window_commits` one per commit.
DROP TABLE IF EXISTS temp.live_predicates;
DROP TABLE IF EXISTS temp.window_commits;

CREATE TEMP TABLE live_predicates AS
SELECT predicates.*, repo_id, iif(form = 'referencing', fold_case(argument), NULL) AS token
FROM windows
CROSS JOIN repo_projects USING (repo_id)
CROSS JOIN checkable_predicates AS predicates USING (project_id)
CROSS JOIN refutable_verdicts USING (verdict_id)
WHERE due_us >= from_us AND NOT (is_falsified AND via IS 'predicate');

CREATE TEMP TABLE window_commits AS
SELECT id AS commit_id, repo_id, committed_us, id IN (SELECT commit_id FROM candidate_fixes) AS is_fix
FROM windows
CROSS JOIN commit_rows USING (repo_id)
WHERE committed_us BETWEEN from_us AND until_us AND repo_id IN (SELECT repo_id FROM live_predicates);
