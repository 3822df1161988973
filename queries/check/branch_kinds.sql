-- version: 1
-- Whether each path in the JSON array :paths bears on the program, in repository :repo_id. The team's file is the mainline's. One row per path, in order.
SELECT substance, substance = 2 AS is_code
FROM (
    SELECT files.key, substance_of(coalesce(given_kind(:repo_id, path), usual_kind('/' || lower(path)))) AS substance
    FROM (SELECT key, value AS path FROM json_each(:paths)) AS files
)
ORDER BY key;
