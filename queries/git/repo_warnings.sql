-- version: 1
-- What is amiss in each repository's .calib.json, and any doubt about its mainline. One row per warning.
WITH problems AS (
    SELECT repo_id, key, name, field, CASE
        WHEN problem <> '' THEN problem
        WHEN key IN ('fix-pattern', 'not-fix-pattern') AND NOT EXISTS (
            SELECT 1 FROM commit_rows CROSS JOIN commit_titles ON commit_id = id
            WHERE repo_id = given.repo_id AND (subject REGEXP '(?i)' || value OR title REGEXP '(?i)' || value)
        ) THEN printf('"%s" matches no commit''s subject; check the pattern', value)
        WHEN key = 'paths' AND NOT EXISTS (
            SELECT 1 FROM path_kinds CROSS JOIN paths ON id = path_id WHERE repo_id = given.repo_id AND path_matches(value, path)
        ) THEN printf('"%s" matches no file in the history; write it from the root, as in api/gen/**', value)
        WHEN field = 'message' AND NOT EXISTS (SELECT 1 FROM commit_rows WHERE repo_id = given.repo_id AND message REGEXP '(?im)' || value)
            AND NOT EXISTS (SELECT 1 FROM pull_remarks WHERE kind = 'description' AND body REGEXP '(?im)' || value)
            THEN printf('"%s" matches no message; check the pattern', value)
        WHEN field = 'address' AND NOT EXISTS (
            SELECT 1 FROM commit_rows
            WHERE repo_id = given.repo_id AND (lower(author_email) GLOB address_glob(given.value)
                OR EXISTS (SELECT 1 FROM commit_trailers WHERE commit_id = id AND commit_trailers.value GLOB address_glob(given.value)))
        ) THEN printf('"%s" matches no author''s or co-author''s address; check the pattern', value)
    END AS problem
    FROM team_settings AS given
)

SELECT path || '/' || iif(key = '', '', '.calib.json: ' || concat_ws('.', key, nullif(name, ''), nullif(field, '')) || ': ') || problem AS warning
FROM problems CROSS JOIN source_rows ON id = repo_id
WHERE problem IS NOT NULL
UNION ALL
SELECT path || ': ' || ref_doubt FROM repos CROSS JOIN source_rows USING (id) WHERE ref_doubt <> '';
