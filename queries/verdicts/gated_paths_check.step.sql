-- version: 1
-- Warns of gated paths that no commit has touched and that look like a slip: a directory, a file in another
-- letter case, or a file behind the repository's own name or the a/ or b/ of a diff. Any other unknown
-- path may simply not be committed yet. Keeps one row of problem_rows per path, on its latest verdict.
DELETE FROM problem_rows WHERE found_by = 'gated_paths_check';
INSERT OR REPLACE INTO meta (key, value) SELECT 'gated_paths_checked', state FROM path_state;

WITH committed AS MATERIALIZED (
    SELECT id, path, lower(path) AS lower_path FROM paths WHERE id IN (SELECT path_id FROM commit_paths)
),

unknown AS MATERIALIZED (
    SELECT id, path, substr(path, 1, instr(path, '/') - 1) AS head, substr(path, instr(path, '/') + 1) AS tail
    FROM paths
    WHERE id NOT IN (SELECT id FROM committed)
),

slips (path_id, path, advice) AS (
    SELECT unknown.id, unknown.path, 'the repository spells it ' || committed.path
    FROM unknown
    JOIN committed ON committed.lower_path = lower(unknown.path)

    UNION ALL
    SELECT unknown.id, unknown.path, 'from the repository''s root it is ' || committed.path
    FROM unknown
    JOIN committed ON committed.path = unknown.tail
    WHERE head IN ('a', 'b') OR head IN (SELECT name FROM repo_names)

    UNION ALL
    SELECT id, path, 'it is a directory, so list its files'
    FROM unknown
    WHERE EXISTS (
        SELECT 1 FROM paths AS inside
        WHERE inside.path > unknown.path || '/' AND inside.path < unknown.path || '0' -- the character after the slash
            AND +inside.id IN (SELECT id FROM committed))
)

INSERT INTO problem_rows (event_id, is_set_aside, reason, found_by)
SELECT max(verdict_paths.verdict_id), 0, 'no fix can match the gated path ' || slips.path || '; ' || advice, 'gated_paths_check'
FROM slips
CROSS JOIN verdict_paths ON verdict_paths.path_id = slips.path_id
CROSS JOIN verdict_rows ON verdict_rows.event_id = verdict_paths.verdict_id
CROSS JOIN verdict_projects ON verdict_projects.id = +verdict_paths.project_id
WHERE verdict_projects.repo IN (SELECT name FROM repo_aliases)
GROUP BY slips.path_id;
