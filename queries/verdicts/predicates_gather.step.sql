-- version: 1
-- Lists the predicates of the ledger being reconciled that could fire now, and the commits that could fire
-- them. `live_predicates` has one row per verdict and repository, and `window_commits` one per commit.
DROP TABLE IF EXISTS temp.live_predicates;
DROP TABLE IF EXISTS temp.window_commits;

CREATE TEMP TABLE live_predicates AS
SELECT
    refutable_verdicts.verdict_id,
    windows.repo_id,
    refutable_verdicts.made_us,
    refutable_verdicts.made_us + days_us(predicate_rows.days) AS due_us,
    predicate_rows.form,
    predicate_rows.globs,
    iif(form = 'referencing', fold_case(argument), NULL) AS token
FROM windows
CROSS JOIN repo_projects ON repo_projects.repo_id = windows.repo_id
CROSS JOIN predicate_rows ON predicate_rows.project_id = repo_projects.project_id
CROSS JOIN refutable_verdicts ON refutable_verdicts.verdict_id = predicate_rows.event_id
WHERE due_us >= windows.from_us
    AND NOT (refutable_verdicts.is_falsified AND refutable_verdicts.via IS 'predicate')
    AND (form IN ('touching', 'referencing') OR verb = 'revert' AND instr(artifact_hash, argument) = 1);

CREATE TEMP TABLE window_commits AS
SELECT
    commit_rows.id AS commit_id,
    commit_rows.repo_id,
    commit_rows.committed_us,
    commit_rows.id IN (SELECT commit_id FROM candidate_fixes) AS is_fix,
    coalesce(commit_marks.is_revert, 0) AS is_revert
FROM windows
CROSS JOIN commit_rows ON commit_rows.repo_id = windows.repo_id AND commit_rows.landing > 0
LEFT JOIN commit_marks ON commit_marks.commit_id = commit_rows.id
WHERE commit_rows.committed_us BETWEEN windows.from_us AND windows.until_us
    AND windows.repo_id IN (SELECT repo_id FROM live_predicates);
