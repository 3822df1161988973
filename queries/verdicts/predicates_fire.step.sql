-- version: 2
-- Finds the oldest commit in the window that does what a verdict said would refute it.
-- Adds one row to `findings` per predicate that fires.
DROP TABLE IF EXISTS temp.live_predicates;
DROP TABLE IF EXISTS temp.window_commits;
DROP TABLE IF EXISTS temp.glob_touches;

CREATE TEMP TABLE live_predicates AS
SELECT
    open_verdicts.verdict_id,
    open_verdicts.repo_id,
    open_verdicts.made_us,
    open_verdicts.made_us + days_us(predicate_rows.days) AS due_us,
    predicate_rows.form,
    predicate_rows.globs,
    iif(form = 'referencing', fold_case(argument), NULL) AS token
FROM predicate_rows
CROSS JOIN open_verdicts ON open_verdicts.verdict_id = predicate_rows.event_id
CROSS JOIN windows ON windows.ledger_id = open_verdicts.ledger_id AND windows.repo_id = open_verdicts.repo_id
WHERE due_us >= windows.from_us
    AND NOT (open_verdicts.is_falsified AND open_verdicts.via IS 'predicate')
    AND (form IN ('touching', 'referencing') OR verb = 'revert' AND instr(artifact_hash, argument) = 1);

CREATE TEMP TABLE window_commits AS
SELECT
    commit_rows.id AS commit_id,
    commit_rows.repo_id,
    commit_rows.committed_us,
    commit_rows.id IN (SELECT commit_id FROM candidate_fixes) AS is_fix,
    coalesce(commit_marks.is_revert, 0) AS is_revert,
    fold_case(commit_rows.message) AS message
FROM windows
CROSS JOIN commit_rows ON commit_rows.repo_id = windows.repo_id AND commit_rows.landing > 0
LEFT JOIN commit_marks ON commit_marks.commit_id = commit_rows.id
WHERE commit_rows.committed_us BETWEEN windows.from_us AND windows.until_us
    AND windows.repo_id IN (SELECT repo_id FROM live_predicates);
CREATE INDEX temp.window_commits_by_time ON window_commits (repo_id, committed_us);
CREATE INDEX temp.window_reverts_by_time ON window_commits (repo_id, committed_us) WHERE is_revert;

-- Each distinct list is matched once, however many verdicts state it.
CREATE TEMP TABLE glob_touches AS
WITH matches AS MATERIALIZED (
    SELECT lists.globs, paths.id AS path_id
    FROM (SELECT DISTINCT globs FROM live_predicates) AS lists
    CROSS JOIN json_each(lists.globs) AS item
    CROSS JOIN paths
        ON paths.path >= item.value ->> 'prefix' AND paths.path < (item.value ->> 'prefix') || CAST(x'ff' AS TEXT)
    WHERE paths.path GLOB item.value ->> 'pattern'
        AND length(paths.path) - length(replace(paths.path, '/', '')) = item.value ->> 'slashes'
)
SELECT DISTINCT matches.globs, window_commits.repo_id, window_commits.committed_us, window_commits.commit_id, window_commits.is_fix
FROM window_commits
CROSS JOIN commit_paths ON commit_paths.commit_id = window_commits.commit_id
CROSS JOIN matches ON matches.path_id = commit_paths.path_id
WHERE window_commits.is_fix OR window_commits.is_revert;
CREATE INDEX temp.glob_touches_by_time ON glob_touches (globs, repo_id, committed_us, commit_id);

WITH firings AS (
    SELECT
        verdict_id,
        CASE form
            WHEN 'touching' THEN (
                SELECT commit_id FROM glob_touches AS evidence
                WHERE evidence.globs = live.globs AND evidence.repo_id = live.repo_id AND is_fix
                    AND committed_us > live.made_us AND committed_us <= live.due_us
                ORDER BY committed_us, commit_id LIMIT 1)
            WHEN 'referencing' THEN (
                SELECT commit_id FROM window_commits AS evidence
                WHERE evidence.repo_id = live.repo_id
                    AND committed_us > live.made_us AND committed_us <= live.due_us
                    AND instr(message, live.token) AND has_token(message, live.token)
                ORDER BY committed_us, commit_id LIMIT 1)
            ELSE (
                SELECT commit_id FROM window_commits AS evidence
                WHERE evidence.repo_id = live.repo_id AND is_revert
                    AND committed_us > live.made_us AND committed_us <= live.due_us
                    AND EXISTS (
                        SELECT 1 FROM commit_paths
                        CROSS JOIN verdict_paths ON verdict_paths.path_id = commit_paths.path_id
                            AND verdict_paths.made_us = live.made_us AND verdict_paths.verdict_id = live.verdict_id
                        WHERE commit_paths.commit_id = evidence.commit_id)
                    AND NOT EXISTS (
                        SELECT 1 FROM glob_touches AS excepted
                        WHERE (excepted.globs, excepted.repo_id, excepted.committed_us, excepted.commit_id)
                            = (live.globs, live.repo_id, evidence.committed_us, evidence.commit_id))
                ORDER BY committed_us, commit_id LIMIT 1)
        END AS commit_id
    FROM live_predicates AS live
)

-- A verdict of no known repository can fire in several; the oldest commit comes first and stays.
INSERT OR IGNORE INTO findings (via, verdict_id, commit_id, commit_hash, confidence, is_cross_cut)
SELECT 'predicate', firings.verdict_id, commit_rows.id, commit_rows.hash, 'high', 0
FROM firings
CROSS JOIN commit_rows ON commit_rows.id = firings.commit_id
ORDER BY firings.verdict_id, commit_rows.committed_us, commit_rows.id;
