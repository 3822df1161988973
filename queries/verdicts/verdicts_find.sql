-- version: 1
-- The verdicts whose hash or run id is :id, or starts with it. One row per verdict, whole matches first.
SELECT
    verdict_rows.event_id AS key,
    lower(hex(hash)) AS id,
    run_id || ':' || skill AS label,
    skill AS forecaster,
    :id IN (run_id, run_id || ':' || skill) OR upper(:id) = hex(hash) AS is_whole
FROM verdict_rows
CROSS JOIN verdict_profiles ON verdict_profiles.id = verdict_rows.profile_id
WHERE NOT is_superseded AND (instr(hex(hash), upper(:id)) = 1 OR instr(run_id || ':' || skill, :id) = 1)
ORDER BY is_whole DESC, id
LIMIT 6;
